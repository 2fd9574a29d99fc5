#include "text/formats/tokenizer_version1.h"

#include "base/numbers.h"
#include "base/yaml/yaml.h"
#include "text/formats/tokenizer_classes.h"
#include "text/formats/tokenizer_settings.h"

#include <algorithm>

namespace lathe {
namespace {

/// The only settings that version 1 read, other than the added tokens.
Json version1Options(const Path& file, const Json& settings)
{
    Json options{{"tokenizer_class", TokenizerClass::usualFor(file.filename().string())}};
    for (const char* key :
         {"do_lower_case", "strip_accents", "tokenize_chinese_chars", "add_prefix_space"}) {
        if (settings.contains(key) && !isSentencePieceName(file))
            options[key] = settings[key];
    }
    options["added_tokens_decoder"] = Json::object();
    return options;
}

std::vector<AddedToken> version1AddedTokens(const Path& file, const Json& settings,
                                            const Vocabulary& vocabulary, const Json& specials)
{
    std::vector<AddedToken> tokens;
    const Json declared = settings.value("added_tokens_decoder", Json::object());
    for (const auto& item : declared.items()) {
        const Json& token = item.value();
        tokens.push_back({token.at("content").get<std::string>(),
                          static_cast<TokenId>(parseInteger(item.key()).value_or(noToken)),
                          flagSetting(token, "single_word", false),
                          flagSetting(token, "lstrip", false), flagSetting(token, "rstrip", false),
                          flagSetting(token, "normalized", true)});
    }
    const Json added =
        declared.empty() ? readSettingsFile(file.parent_path() / "added_tokens.json") : Json();
    for (const auto& item : added.items())
        tokens.push_back({.text = item.key(), .id = item.value(), .normalized = true});
    for (const Json& special : specials) {
        const auto id = vocabulary.find(special.get<std::string>());
        if (id && !declared.contains(std::to_string(*id)))
            tokens.push_back({special, *id});
    }
    return tokens;
}

} // namespace

DataRules tokenizerRulesFor(const Path& folder, DataRules rules)
{
    const Path sidecar = folder / "lathe_meta.yaml";
    if (rules == DataRules::Version1 || !std::filesystem::exists(sidecar))
        return rules;
    // Lathe writes the version first, and parsing the probes after it would delay every load.
    std::string text = readYamlText(sidecar);
    if (text.starts_with("version:"))
        text.resize(std::min(text.size(), text.find('\n')));
    const Json value = parseYaml(text, sidecar).value;
    return value.contains("version") && value["version"] == 1 ? DataRules::Version1 : rules;
}

TokenizerStages readVersion1Vocabulary(const Path& file)
{
    const Json settings = readSettingsFile(file.parent_path() / tokenizerConfigName);
    const Json options = version1Options(file, settings);
    const TokenizerClass& usual = *TokenizerClass::find(options["tokenizer_class"]);
    const Json specials = usual.defaultTokens();
    const DeclaredTokens usualTokens({}, options, specials, {});
    TokenizerStages stages = usual.stages(
        readVocabularyPieces(file, usualTokens, DataRules::Version1), options, usualTokens);
    stages.addedTokens = version1AddedTokens(file, settings, stages.model->vocabulary(), specials);
    return stages;
}

Json version1Settings(const Path& file)
{
    const bool isJson = file.filename() == "tokenizer.json";
    const Json stored = readSettingsFile(file.parent_path() / tokenizerConfigName);
    Json settings =
        isJson ? Json{{"tokenizer_class", genericTokenizerClass}} : version1Options(file, stored);
    const std::vector<AddedToken> tokens =
        (isJson ? readTokenizerJson(file) : readVersion1Vocabulary(file)).addedTokens;
    Json& decoder = settings["added_tokens_decoder"] = Json::object();
    for (const AddedToken& token : tokens)
        decoder[std::to_string(token.id)] = addedTokenSettings(token);

    // Name only special tokens that are among `tokens`, since any other would be added to them.
    std::vector<Json> candidates{stored, TokenizerClass::find("BertTokenizer")->defaultTokens(),
                                 TokenizerClass::find("RobertaTokenizer")->defaultTokens()};
    if (!isJson)
        candidates = {TokenizerClass::find(settings["tokenizer_class"])->defaultTokens()};
    for (const char* key : specialTokenKeys) {
        settings[key] = nullptr;
        for (const Json& names : candidates) {
            const Json name = names.value(key, Json());
            if (settings[key].is_null() && name.is_string() &&
                std::ranges::count(tokens, name.get<std::string>(), &AddedToken::text) > 0)
                settings[key] = name;
        }
    }
    return settings;
}

} // namespace lathe
