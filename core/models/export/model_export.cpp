#include "models/export/model_export.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "models/sidecar/model_checks.h"

namespace lathe {
namespace {

constexpr const char* pairsScript =
#include "pairs.py.inc"
    ;
constexpr const char* classifierScript =
#include "classifier.py.inc"
    ;
constexpr const char* textsScript =
#include "texts.py.inc"
    ;
constexpr const char* mergesScript =
#include "merges.py.inc"
    ;

/// The parts of a model card that depend on the kind of model.
struct ModelUse {
    std::string summary;
    std::string packages;
    std::string call; ///< in Python, on `model`
    const char* script = nullptr;
};

/// A Markdown code span, so that nothing in a user's text is read as markup.
std::string codeSpan(const std::string& text)
{
    std::string fence = "`";
    while (text.find(fence) != std::string::npos)
        fence += '`';
    const std::string pad = fence.size() > 1 ? " " : "";
    return fence + pad + printable(text) + pad + fence;
}

std::string codeSpans(const std::vector<std::string>& texts)
{
    constexpr std::size_t most = 20;
    std::vector<std::string> spans;
    for (std::size_t i = 0; i < std::min(most, texts.size()); ++i)
        spans.push_back(codeSpan(texts[i]));
    return joined(spans, ", ") + (texts.size() > most ? ", and more" : "");
}

/// A record as a Python dict literal, or as one string literal when there are no fields.
std::string pythonRecord(const std::vector<std::string>& fields,
                         std::span<const std::string> values)
{
    Json record = fields.empty() ? Json(values[0]) : Json::object();
    for (std::size_t i = 0; i < std::min({fields.size(), values.size(), std::size_t{20}}); ++i)
        record[fields[i]] = values[i];
    return dumpJson(record, -1);
}

constexpr const char* joinedCodesText =
    "\n\nIt expects model codes written one way, as `score.py` prepares them. In each word of a "
    "value that has both an ASCII letter and a digit, leave out every `-` or `/` that stands "
    "between a letter and a letter or digit. So `KX-TG9343` becomes `KXTG9343`, and `1/2in` stays.";

ModelUse useOfCrossEncoder(const ModelSidecar& sidecar)
{
    const bool joinsCodes = sidecar.joinsCodes();
    const std::span<const std::string> values = sidecar.probes.at(0).values;
    return {"A cross-encoder that gives the probability that two records match, fine-tuned from " +
                codeSpan(sidecar.baseModel) + ". It reads each record as " +
                codeSpan(sidecar.recordTemplate) + ", without its empty fields, and at most " +
                std::to_string(sidecar.maxLength) + " tokens of a pair. A score from " +
                formatNumber(sidecar.threshold) + " counts as a match." +
                (joinsCodes ? joinedCodesText : ""),
            "torch transformers pyyaml",
            "score(\n    " + pythonRecord(sidecar.fields, values) + ",\n    " +
                pythonRecord(sidecar.fields, values.subspan(values.size() / 2)) + ",\n)",
            pairsScript};
}

ModelUse useOfClassifier(const ModelSidecar& sidecar)
{
    const std::span<const std::string> values = sidecar.probes.at(0).values;
    return {"A classifier that reads " + codeSpans(sidecar.fields) +
                ", and gives the probability of each of " + codeSpans(sidecar.classes) +
                ". A column that is left out counts as missing, and a column over time takes a "
                "list.",
            "torch numpy safetensors", "score(" + pythonRecord(sidecar.fields, values) + ")",
            classifierScript};
}

ModelUse useOfTextClassifier(const ModelSidecar& sidecar)
{
    const std::vector values(std::max<std::size_t>(1, sidecar.fields.size()),
                             sidecar.probes.at(0).values.at(0));
    return {"A text classifier, fine-tuned from " + codeSpan(sidecar.baseModel) +
                ", that gives the probability of each of " + codeSpans(sidecar.classes) +
                ". It reads the first " + std::to_string(sidecar.maxLength) + " tokens of " +
                (sidecar.fields.empty()
                     ? "a text."
                     : codeSpan(sidecar.recordTemplate) + ", without its empty fields."),
            "torch transformers pyyaml", "score(" + pythonRecord(sidecar.fields, values) + ")",
            textsScript};
}

ModelUse useOfMerges(const ModelSidecar& sidecar)
{
    return {"Sentence vectors of length 1 for " + codeSpans(sidecar.languages) +
                ", from a tokenizer that has learned what to merge.",
            "numpy safetensors sentencepiece transformers",
            "embed(" + pythonRecord({}, sidecar.probes.at(0).values) + ")", mergesScript};
}

ModelUse useOf(const ModelSidecar& sidecar)
{
    if (const auto kind = sidecar.kind()) {
        switch (*kind) {
        case KindOfModel::Encoder:
            return useOfCrossEncoder(sidecar);
        case KindOfModel::Classifier:
            return useOfClassifier(sidecar);
        case KindOfModel::Merges:
            return useOfMerges(sidecar);
        case KindOfModel::TextClassifier:
            return useOfTextClassifier(sidecar);
        case KindOfModel::SentenceEncoder:
            break;
        }
    }
    throw InputError(msg("A %1 run has no model to export. Copy its output folder.", sidecar.job));
}

/// The threshold is exact, so that scoring with it reproduces the result.
std::string metricText(const std::string& name, double value)
{
    return name == "threshold" ? formatNumber(value) : formatFixed(value, 4);
}

/// The result of the run whose output the model is; empty for any other model.
Json resultBehind(const Path& model, const ModelSidecar& sidecar)
{
    const Path folder = std::filesystem::weakly_canonical(model / sidecarFileName).parent_path();
    const Path file = folder.parent_path() / "result.json";
    const bool isOutput = folder.filename() == "output" &&
                          folder.parent_path().filename() == sidecar.run && pathExists(file);
    return isOutput ? readJsonFile(file) : Json::object();
}

/// A section for each split that shares rows with training: its metrics with and without them.
std::string overlapSections(const Json& result)
{
    std::string text;
    for (const char* name : {"validation", "test"}) {
        if (!result.contains(name) || !result[name].contains("overlap"))
            continue;
        const Json& split = result[name];
        const Json without = split["overlap"].value("without", Json::object());
        text += std::string("\n## Overlap of the ") + name + " split\n\nThe training split has " +
                countOf(split["overlap"].value("rows", 0), "row").english() + " of this split too";
        text += without.empty()
                    ? ", and that is all of them.\n"
                    : ".\n\n| Metric | All rows | Without the overlap |\n|---|---|---|\n";
        for (const auto& [metric, value] : without.items()) {
            if (value.is_number() && split.value(metric, Json()).is_number())
                text += "| " + codeSpan(metric) + " | " + metricText(metric, split[metric]) +
                        " | " + metricText(metric, value) + " |\n";
        }
    }
    return text;
}

std::string heldDataSection(const std::vector<HeldCategories>& held)
{
    if (held.empty())
        return {};
    std::string text =
        "\n## Training data in this folder\n\nThe model must know its categories, so "
        "`config.json` holds these values from the training data. Read them before "
        "you share the folder.\n\n";
    for (const HeldCategories& each : held)
        text += "- " + countOf(static_cast<std::int64_t>(each.count), "value").english() +
                " of the column " + codeSpan(each.column) + "\n";
    return text;
}

std::string modelCard(const Path& model, const ModelSidecar& sidecar, const ModelUse& use)
{
    const auto named = [](const Ancestor& each) {
        return "step " + std::to_string(each.step) + " of the run " + codeSpan(each.run);
    };
    std::string card = "---\ntags: [lathe, " + sidecar.job + "]\n---\n\n# A " + sidecar.job +
                       " model\n\n" + use.summary + "\n\nThese are the weights of " +
                       named(sidecar.lineage().front()) + " in Lathe";
    for (const Ancestor& parent : sidecar.parents)
        card += ", which started from " + named(parent);
    card += ".\n\n";
    if (!sidecar.validation.empty())
        card += "The last validation up to that step gave these metrics. They are optimistic if "
                "the step was chosen by them.\n\n| Metric | Value |\n|---|---|\n";
    for (const auto& [name, value] : sidecar.validation.items()) {
        if (value.is_number() && name != "step")
            card += "| " + codeSpan(name) + " | " + metricText(name, value) + " |\n";
    }
    card += overlapSections(resultBehind(model, sidecar));
    card += heldDataSection(heldCategories(model));
    return card + "\n## Use\n\nAfter `pip install " + use.packages +
           "`, run this in the folder. The input is made up.\n\n```python\nfrom score import "
           "Model\n\nmodel = Model(\".\")\nresult = model." +
           use.call + "\nprint(result)\n```\n\n`lathe verify .` checks the files against `" +
           sidecarFileName + "`, which also has the training options.\n";
}

} // namespace

std::vector<HeldCategories> heldCategories(const Path& model)
{
    const auto sidecar = ModelSidecar::read(model);
    if (!sidecar || sidecar->kind() != KindOfModel::Classifier)
        return {};
    const Path path = model / "config.json";
    std::vector<HeldCategories> held;
    try {
        const Json data = readJsonFile(path).at("data");
        for (const Json& input : data.at("inputs")) {
            if (!input.at("categories").empty())
                held.push_back({data.at("columns").at(input.at("column").get<std::size_t>()),
                                input.at("categories").size()});
        }
    } catch (const Json::exception& error) {
        throw damagedValue(path, error);
    }
    return held;
}

void exportModel(const Path& model, const Path& target, const Progress& progress)
{
    if (std::filesystem::exists(target) &&
        !(std::filesystem::is_directory(target) && std::filesystem::is_empty(target)))
        throw InputError(msg("%1 exists already. Choose a new or an empty folder.", target));
    const auto sidecar = ModelSidecar::read(model);
    if (!sidecar || sidecar->probes.empty())
        throw InputError(msg("%1 is not a model that Lathe has trained: it has no %2 with probes.",
                             model, sidecarFileName));
    const ModelUse use = useOf(*sidecar);
    Checks checks;
    checkModelFiles(model, *sidecar, checks, progress);
    checks.requirePassed(msg("Nothing was exported."));

    // A folder that exists may be a link, a mount point or somebody's current one, so it stays.
    const bool exists = std::filesystem::exists(target);
    PendingFolder folder(exists                  ? target / "export"
                         : target.has_filename() ? target
                                                 : target.parent_path());
    for (const std::string& name : sidecar->fileNames()) {
        progress.report({msg("Copying %1", name)});
        copyFile(model / name, folder.path() / name);
    }
    replaceFile(folder.path() / "README.md", modelCard(model, *sidecar, use));
    replaceFile(folder.path() / "score.py", use.script);
    if (!exists)
        return folder.commit();
    std::vector<std::string> names = sidecar->fileNames();
    names.insert(names.end(), {"README.md", "score.py"});
    for (const std::string& name : names)
        renamePath(folder.path() / name, target / name);
}

} // namespace lathe
