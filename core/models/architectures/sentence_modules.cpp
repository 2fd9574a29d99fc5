#include "models/architectures/sentence_modules.h"

#include "base/strings.h"
#include "models/architectures/config_file.h"
#include "models/architectures/model_folder.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr const char* encoderSettingsName = "sentence_bert_config.json";
constexpr const char* librarySettingsName = "config_sentence_transformers.json";

struct ListedModule {
    std::string type; ///< the library's class name, or in full for a class from elsewhere
    std::string folder;
};

std::vector<ListedModule> listedModules(const Json& list)
{
    std::vector<ListedModule> modules;
    for (const Json& entry : list.is_array() ? list : Json::array()) {
        const auto text = [&](const char* key) {
            return entry.contains(key) && entry[key].is_string() ? entry[key].get<std::string>()
                                                                 : "";
        };
        const std::string type = text("type");
        const bool isKnown = type.starts_with("sentence_transformers.") &&
                             !text("path").starts_with('.') &&
                             text("path").find('/') == std::string::npos;
        modules.push_back(
            {isKnown ? type.substr(type.rfind('.') + 1) : type + " in " + text("path"),
             isKnown ? text("path") : ""});
    }
    return modules;
}

std::vector<ListedModule> modulesIn(const Path& folder)
{
    return listedModules(readJsonIfWhole(folder / SentenceModules::listName));
}

/// Calls `use` with a file of settings, and adds the file's name to what it throws.
template <typename Use>
void withSettings(const Path& path, bool isRequired, Use use)
{
    const ConfigFile file(isRequired || pathExists(path) ? readJsonFile(path) : Json::object());
    try {
        use(file);
    } catch (const std::exception& error) {
        throw InputError(msg("%1: %2.", path, messageOf(error)));
    }
}

std::vector<SentenceModules::Pooling> poolingsOf(const ConfigFile& file)
{
    // In the order of the enum: each mode's name, and its flag in older files.
    constexpr std::array<std::array<const char*, 2>, 6> modes{
        {{"cls", "pooling_mode_cls_token"},
         {"max", "pooling_mode_max_tokens"},
         {"mean", "pooling_mode_mean_tokens"},
         {"mean_sqrt_len_tokens", "pooling_mode_mean_sqrt_len_tokens"},
         {"weightedmean", "pooling_mode_weightedmean_tokens"},
         {"lasttoken", "pooling_mode_lasttoken"}}};
    Json names = file.value("pooling_mode");
    for (const auto& [name, flag] : modes) {
        if (file.value("pooling_mode").is_null() && file.flag(flag, false))
            names.push_back(name);
    }
    std::vector<SentenceModules::Pooling> poolings;
    for (const Json& name : names.empty() ? Json("mean") : names) {
        const auto* mode = std::ranges::find_if(modes, [&](auto each) { return name == each[0]; });
        if (mode == modes.end())
            throw file.unsupported("pooling_mode");
        poolings.push_back(static_cast<SentenceModules::Pooling>(mode - modes.begin()));
    }
    return poolings;
}

std::optional<Activation> denseActivationOf(const ConfigFile& file)
{
    const std::string name = file.text("activation_function", "Tanh");
    if (name.ends_with(".Identity"))
        return std::nullopt;
    using enum Activation;
    for (const auto& [known, activation] :
         {std::pair("Tanh", Tanh), {"ReLU", Relu}, {"GELU", Gelu}, {"SiLU", Silu}}) {
        if (name.substr(name.rfind('.') + 1) == known)
            return activation;
    }
    throw file.unsupported("activation_function");
}

void addSentenceStep(SentenceModules& modules, const Path& folder, bool isDense)
{
    SentenceModules::Step& step = modules.steps.emplace_back();
    const std::int64_t inputs = modules.dimensions;
    withSettings(folder / "config.json", isDense, [&](const ConfigFile& file) {
        file.require("module_input_name", "sentence_embedding");
        file.require("module_output_name", "sentence_embedding");
        file.require("use_residual", false);
        if (!isDense)
            return;
        step = {folder / weightsFileName, file.flag("bias", true), denseActivationOf(file)};
        modules.dimensions = file.size("out_features", inputs);
    });
    if (!isDense)
        return;
    const SafetensorsFile weights(step.weights);
    std::vector<WeightSlot> slots{{"linear.weight", {modules.dimensions, inputs}}};
    if (step.hasBias)
        slots.push_back({"linear.bias", {modules.dimensions}});
    for (const WeightSlot& slot : slots) {
        const auto found = std::ranges::find(weights.tensors(), slot.name, &TensorInfo::name);
        if (found == weights.tensors().end())
            throw InputError(msg("%1 lacks the weight %2.", step.weights, slot.name));
        if (found->shape != slot.shape)
            throw InputError(msg("%1: %2 has the shape %3, but config.json implies %4.",
                                 step.weights, slot.name, formatShape(found->shape),
                                 formatShape(slot.shape)));
    }
}

void readSentenceSettings(SentenceModules& modules, const Path& folder, std::int64_t limit)
{
    withSettings(folder / "tokenizer_config.json", false, [&](const ConfigFile& file) {
        file.require("truncation_side", "right");
        const Json length = file.value("model_max_length", limit);
        modules.maxLength =
            length.is_number() && length < limit ? length.get<std::int64_t>() : limit;
    });
    withSettings(folder / encoderSettingsName, false, [&](const ConfigFile& file) {
        file.require("transformer_task", "feature-extraction");
        modules.maxLength = std::min(limit, file.size("max_seq_length", modules.maxLength));
        modules.lowersCase = file.flag("do_lower_case", false);
    });
    withSettings(folder / librarySettingsName, false, [&](const ConfigFile& file) {
        file.require("model_type", "SentenceTransformer");
        modules.prompt =
            file.section("prompts").text(file.text("default_prompt_name", "").c_str(), "");
        modules.dimensions =
            std::min(modules.dimensions, file.size("truncate_dim", modules.dimensions));
    });
}

} // namespace

bool namesClassificationHead(const Json& config)
{
    return dumpJson(ConfigFile(config).value("architectures")).find("ForSequenceClassification") !=
           std::string::npos;
}

bool SentenceModules::areIn(const Path& folder)
{
    return std::ranges::count(modulesIn(folder), "Pooling", &ListedModule::type) > 0;
}

std::vector<std::string> SentenceModules::fileNames(const Path& folder)
{
    if (!areIn(folder))
        return {};
    std::vector<std::string> names{listName, encoderSettingsName, librarySettingsName};
    for (const ListedModule& module : modulesIn(folder)) {
        if (!module.folder.empty())
            names.push_back(module.folder + "/config.json");
        if (!module.folder.empty() && module.type == "Dense")
            names.push_back(module.folder + "/" + weightsFileName);
    }
    return names;
}

SentenceModules SentenceModules::read(const Path& folder, const EncoderConfig& encoder)
{
    SentenceModules modules;
    const std::vector<ListedModule> listed = modulesIn(folder);
    for (std::size_t i = 0; i < listed.size(); ++i) {
        const auto& [type, name] = listed[i];
        const bool fits = i == 0   ? type == "Transformer" && name.empty()
                          : i == 1 ? type == "Pooling" && !name.empty()
                                   : (type == "Dense" || type == "Normalize") && !name.empty();
        if (!fits)
            throw InputError(msg("%1: Lathe cannot run the module %2 there. It runs a Transformer, "
                                 "then Pooling, then any Dense and Normalize.",
                                 folder / listName, inQuotes(type)));
    }
    const Path pooling = folder / listed.at(1).folder / "config.json";
    withSettings(pooling, true,
                 [&](const ConfigFile& file) { modules.poolings = poolingsOf(file); });
    modules.dimensions = encoder.hiddenSize * std::ssize(modules.poolings);
    for (std::size_t i = 2; i < listed.size(); ++i)
        addSentenceStep(modules, folder / listed[i].folder, listed[i].type == "Dense");
    readSentenceSettings(modules, folder, encoder.maxLength());
    if (!modules.prompt.empty())
        withSettings(pooling, true,
                     [](const ConfigFile& file) { file.require("include_prompt", true); });
    return modules;
}

} // namespace lathe
