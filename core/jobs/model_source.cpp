#include "jobs/model_source.h"

#include "base/strings.h"
#include "models/hub/hub.h"
#include "system/file_manifest.h"
#include "system/missing_dependency.h"

namespace lathe {
namespace {

std::shared_ptr<const Tokenizer> sharedTokenizerIn(const Path& folder, DataRules rules)
{
    return std::make_shared<const Tokenizer>(Tokenizer::load(folder, rules));
}

HubParts hubPartsOf(const ModelSource& model)
{
    return model.runsAsItIs ? HubParts::ModelInUse : HubParts::Model;
}

void requireTokenizerFits(const Tokenizer& tokenizer, const ModelFolder& model)
{
    if (tokenizer.vocabularySize() > model.config().vocabulary)
        throw InputError(
            msg("The tokenizer in %1 has %2 tokens, but the model has embeddings for only %3.",
                model.path(), tokenizer.vocabularySize(), model.config().vocabulary));
    for (const TokenId id : tokenizer.pairFormat().join({}, {}, 0).ids) {
        if (id >= model.config().vocabulary)
            throw InputError(msg("The tokenizer in %1 marks a pair with the id %2, which the model "
                                 "has no embedding for.",
                                 model.path(), id));
    }
    if (tokenizer.pairFormat().before.empty())
        throw InputError(msg("The tokenizer in %1 puts no class token before a text, which the "
                             "model needs.",
                             model.path()));
}

} // namespace

Path ModelSource::fetch(const Progress& progress)
{
    if (isFolder()) {
        if (!std::filesystem::is_directory(source))
            throw InputError(msg("There is no model folder at %1.", source), "model.source");
        return source;
    }
    const HubSnapshot snapshot = fetchModel(source, revision.empty() ? "main" : revision,
                                            hubPartsOf(*this), progress, rules);
    revision = snapshot.commit;
    return snapshot.folder;
}

void ModelSource::startLoadingTokenizer()
{
    loadingTokenizer = std::async(std::launch::async, sharedTokenizerIn, Path(source), rules);
}

std::optional<ModelFolder> ModelSource::prepare(Preparation preparation, PreparedJob& prepared,
                                                const Progress& progress)
{
    return blaming("model.source", [&]() -> std::optional<ModelFolder> {
        const bool canArrive = !hubIsOffline() || MissingDependencies::areCollected();
        if (preparation == Preparation::Check && !isFolder() && canArrive) {
            const auto cached = findCachedModel(source, revision.empty() ? "main" : revision,
                                                hubPartsOf(*this), rules);
            if (!cached) {
                prepared.report.warnings.push_back(msg("The model %1 is not on this machine, so it "
                                                       "was not checked. The launch downloads it.",
                                                       inQuotes(source)));
                return std::nullopt;
            }
            revision = cached->commit;
        }
        ModelFolder model(fetch(progress));
        prepared.tokenizer = loadingTokenizer.valid() ? loadingTokenizer.get()
                                                      : sharedTokenizerIn(model.path(), rules);
        requireTokenizerFits(*prepared.tokenizer, model);
        if (preparation == Preparation::Launch) {
            std::vector<Path> files{model.path() / "config.json"};
            for (const SafetensorsFile& weights : model.weightFiles())
                files.push_back(weights.path());
            prepared.fingerprint["model"] = hashFiles(files, progress);
            prepared.fingerprint["tokenizer"] =
                hashFiles(tokenizerFiles(model.path(), rules), progress);
        }
        return model;
    });
}

void ModelSource::describeRevision(OptionSet& set)
{
    set.add("model.revision", &revision, msg("Revision"),
            msg("A hub model's branch, tag or commit. The run keeps the commit that it got."))
        .changeable()
        .advanced();
}

std::vector<std::string> modelInputNames(const Tokenizer& tokenizer, const EncoderConfig& config)
{
    if (tokenizer.pairFormat().secondSegment && config.segments > 1)
        return {"input_ids", "token_type_ids", "attention_mask"};
    return {"input_ids", "attention_mask"};
}

void requireTrainedHead(const ModelFolder& model, const std::string& source)
{
    if (!model.missingHeadWeights().empty())
        throw InputError(msg("%1 has no trained one-logit head, so its scores would be random. "
                             "Fine-tune it with a cross-encoder job first.",
                             source),
                         "model.source");
}

void requireLengthFits(const ModelFolder& model, std::int64_t maxLength)
{
    if (maxLength < 8 || maxLength > model.config().maxLength())
        throw InputError(msg("model.max_length is %1, but this model reads from 8 to %2 tokens.",
                             maxLength, model.config().maxLength()),
                         "model.max_length");
}

std::int64_t scoringLength(const ModelFolder& model, const std::optional<ModelSidecar>& sidecar,
                           std::int64_t wanted)
{
    const std::int64_t own =
        sidecar ? sidecar->maxLength : std::min<std::int64_t>(512, model.config().maxLength());
    const std::int64_t length = wanted > 0 ? wanted : own;
    requireLengthFits(model, length);
    return length;
}

} // namespace lathe
