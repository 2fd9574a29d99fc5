#include "text/formats/tokenizer_settings.h"

#include "base/size_limit.h"
#include "base/strings.h"
#include "text/formats/model_types.h"

namespace lathe {
namespace {

/// Python writes NaN and Infinity without quotes, which is not JSON. They become 0.
std::string withoutNonFiniteNumbers(std::string text)
{
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\')
            ++at;
        else if (text[at] == '"')
            inString = !inString;
        else if (!inString && text[at] == 'N' && text.compare(at, 3, "NaN") == 0)
            text.replace(at, 3, "0  ");
        else if (!inString && text[at] == 'I' && text.compare(at, 8, "Infinity") == 0)
            text.replace(at, 8, "0       ");
    }
    return text;
}

/// One name for each class: Transformers 5 has no separate Fast classes.
std::string currentClassName(std::string name)
{
    if (name.ends_with("Fast"))
        name.resize(name.size() - 4);
    const bool generic = name == "TokenizersBackend" || name == "PythonBackend" ||
                         name == "PreTrainedTokenizer" || name == "BloomTokenizer";
    return generic ? genericTokenizerClass : name;
}

bool hasByteLevelStage(const Path& file)
{
    return std::filesystem::exists(file) &&
           readFile(file).find("\"ByteLevel\"") != std::string::npos;
}

} // namespace

Json readSettingsFile(const Path& file)
{
    if (!std::filesystem::exists(file))
        return Json::object();
    requireSmallFile(file);
    Json settings = parseJson(withoutNonFiniteNumbers(readFile(file)), file);
    if (!settings.is_object())
        throw InputError(msg("%1 must hold a JSON object.", file));
    return settings;
}

bool flagSetting(const Json& settings, const char* key, bool fallback)
{
    const auto value = settings.find(key);
    if (value == settings.end() || value->is_null())
        return fallback;
    if (!value->is_boolean())
        throw FormatFault(msg("its setting %1 must be true or false", inQuotes(key)));
    return value->get<bool>();
}

std::string textSetting(const Json& settings, const char* key)
{
    const auto value = settings.find(key);
    if (value == settings.end() || value->is_null())
        return {};
    if (!value->is_string())
        throw FormatFault(msg("its setting %1 must be text", inQuotes(key)));
    return value->get<std::string>();
}

std::string tokenizerClassOf(const Path& folder, const Json& settings)
{
    const Json config = readSettingsFile(folder / "config.json");
    const std::string type = textSetting(config, "model_type");
    std::string usual = currentClassName(defaultTokenizerClass(type));
    std::string named = currentClassName(textSetting(settings, "tokenizer_class"));
    if (named.empty())
        named = currentClassName(textSetting(config, "tokenizer_class"));
    if (named.empty() || usual == genericTokenizerClass || hasFixedTokenizerClass(type))
        return usual;
    // Llama 3 and its kin name the class of Llama 2, whose stages they do not have.
    if (named == "LlamaTokenizer" && hasByteLevelStage(folder / "tokenizer.json"))
        return genericTokenizerClass;
    return named;
}

} // namespace lathe
