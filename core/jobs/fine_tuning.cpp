#include "jobs/fine_tuning.h"

#include "base/numbers.h"
#include "jobs/dropped_files.h"
#include "jobs/starting_point.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr double mostDropout = 0.9;
constexpr std::int64_t smallHiddenSize = 512;

/// The default learning rate. Models with a larger hidden size diverge at the learning rates that
/// small ones need.
double learningRateFor(const EncoderConfig& config)
{
    return config.hiddenSize <= smallHiddenSize ? 2e-4 : config.hiddenSize <= 768 ? 3e-5 : 2e-5;
}

double dropoutOf(const EncoderConfig& config, CheckReport& report)
{
    const double dropout = std::min(config.dropouts.front(), mostDropout);
    if (std::ranges::count(config.dropouts, dropout) != std::ssize(config.dropouts))
        report.notes.push_back(msg("The model's config.json has several dropout rates. That of the "
                                   "hidden states, %1, is used throughout.",
                                   formatNumber(dropout)));
    return dropout;
}

} // namespace

void EncoderOptions::describe(OptionSet& set, const Message& sourceHelp,
                              std::vector<std::string> suggestions, const Message& lengthHelp)
{
    set.add("model.source", &source, msg("Model"), sourceHelp).model(std::move(suggestions));
    describeRevision(set);
    set.add("model.max_length", &maxLength, msg("Maximum length"), lengthHelp).range(8, 1e6);
    set.add("model.dropout", &dropout, msg("Dropout"),
            msg("In the hidden states, attention and head. By default the model's own."))
        .range(0, mostDropout)
        .advanced();
    set.add("model.freeze_embeddings", &freezeEmbeddings, msg("Freeze embeddings"),
            msg("Leaves the embedding tables as they are, which saves memory and time."))
        .advanced();
    averaging.describe(set, msg("Otherwise 0.5 for a hidden size up to 512."));
}

ModelSource EncoderOptions::startingModel(const TrainingOptions& training, DataRules runRules) const
{
    if (training.startFrom.empty())
        return {.source = source, .revision = revision, .rules = runRules};
    return {.source = training.startFrom, .rules = runRules};
}

std::optional<ModelFolder> prepareEncoder(const Job& job, EncoderOptions& options,
                                          const TrainingOptions& training,
                                          const std::function<std::string()>& defaultModel,
                                          Preparation preparation, PreparedJob& prepared,
                                          const Progress& progress)
{
    const auto start = prepareStart(job, {}, prepared, progress);
    if (start && !options.source.empty() && options.source != start->baseModel)
        throw unfitStart(
            msg("they come from %1, and model.source is %2", start->baseModel, options.source));
    if (options.source.empty())
        options.source = start ? start->baseModel : defaultModel();
    ModelSource source = options.startingModel(training, job.rules());
    auto model = source.prepare(preparation, prepared, progress);
    options.revision = start ? options.revision : source.revision;
    if (const auto base = model && !start ? ModelSidecar::read(model->path()) : std::nullopt)
        prepared.parents = base->lineage();
    return model;
}

void fitTrainingToEncoder(const Job& given, const ModelFolder& model,
                          const SequenceLengths& lengths, EncoderOptions& options,
                          TrainingOptions& training, PreparedJob& prepared)
{
    if (!options.dropout)
        options.dropout = dropoutOf(model.config(), prepared.report);
    if (!training.learningRate)
        training.learningRate = learningRateFor(model.config());
    if (model.config().hiddenSize <= smallHiddenSize)
        options.averaging.setDefault(0.5, given, prepared.report.steps);
    const bool averages = options.averaging.fraction > 0;
    prepared.memory =
        encoderMemory(model, lengths, training.batchSize, options.freezeEmbeddings, averages);
    // Disk use peaks at four checkpoints (weights, two AdamW moments, any average) and the output.
    prepared.report.diskBytes +=
        static_cast<std::uint64_t>(model.parameterCount()) * 4 * (4 * (averages ? 4 : 3) + 1);
}

std::optional<Job> takeBaseModel(const std::optional<Job>& edited, const Path& path)
{
    if (!edited || !mayBeModel(path) || !isTransformer(kindOfModel(path)))
        return std::nullopt;
    return withFileAt(*edited, "model.source", path);
}

} // namespace lathe
