#include "jobs/cross_encoder/cross_encoder_job.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/cross_encoder/pair_audit.h"
#include "jobs/cross_encoder/pair_files.h"
#include "jobs/cross_encoder/pair_holdout.h"
#include "jobs/cross_encoder/pair_questions.h"
#include "jobs/dropped_files.h"
#include "jobs/starting_point.h"
#include "jobs/step_plan.h"
#include "models/sidecar/model_kind.h"
#include "options/scheduler_options.h"
#include "system/memory_limit.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr const char* cpuModel = "cross-encoder/ms-marco-MiniLM-L6-v2";
constexpr const char* gpuModel = "BAAI/bge-reranker-v2-m3";
constexpr const char* multilingualModel = "FacebookAI/xlm-roberta-base";
constexpr double mostDropout = 0.9;
constexpr std::uint64_t bytesToCheckAPair = 56; ///< its hashes, for the audit and the holdout

/// The default learning rate. Models with a larger hidden size diverge at the learning rates that
/// small ones need.
double learningRateFor(const EncoderConfig& config)
{
    return config.hiddenSize <= 512 ? 2e-4 : config.hiddenSize <= 768 ? 3e-5 : 2e-5;
}

/// Moves the `held` rows of `train` into a validation split.
AuditedSplit holdOutPairs(AuditedSplit& train, const std::vector<bool>& held, CheckReport& report)
{
    AuditedSplit validation{"validation", train.file, train.layout};
    std::size_t kept = 0;
    for (std::size_t i = 0; i < held.size(); ++i) {
        if (held[i])
            validation.rows.push_back(train.rows[i]);
        else
            train.rows[kept++] = train.rows[i];
    }
    train.rows.resize(kept);
    const std::int64_t count = std::ssize(validation.rows);
    report.rows.front().second -= count;
    report.rows.emplace_back("validation", count);
    report.notes.push_back(
        msg("Validation takes %1 of %2.", countOf(count, "row"), train.file.filename()));
    return validation;
}

/// Throws if train and validation together have only one class, since a model that always predicts
/// that class would look perfect.
void requireBothClasses(const AuditedSplit& train, const AuditedSplit& validation)
{
    for (const std::size_t label : {0, 1}) {
        if (train.classCounts(2)[label] + validation.classCounts(2)[label] == 0)
            throw InputError(msg("No pair of %1 is labelled %2. Training needs matches, labelled "
                                 "1, and pairs that do not match, labelled 0.",
                                 train.file, label),
                             "data.label");
    }
}

/// Reads and audits all splits, and returns a sample of their pairs.
PairSample prepareSplits(CrossEncoderJob& job, PreparedJob& prepared, const Progress& progress)
{
    PairSample sample;
    std::optional<PairHoldout> holdout;
    std::uint64_t bytes = readingBytes;
    prepared.recordTables = std::make_shared<RecordTables>();
    const auto read = [&](const std::string& name, const Path& file) {
        const std::string key = "data." + name;
        PairReader reader = blaming(key, [&] {
            return PairReader(file, job.columns, Labels::Required, nullptr,
                              prepared.recordTables.get(), progress);
        });
        job.columns = reader.columns();
        const bool isTraining = !holdout;
        if (isTraining)
            holdout.emplace(job, progress);
        AuditedSplit split{name, file, reader.layout()};
        preparePairFile(key, reader, prepared, progress, [&](const TextPair& pair) {
            bytes += bytesToCheckAPair;
            requireMemoryFor(file, std::ssize(split.rows) + 1, bytes + reader.heldBytes());
            split.rows.push_back(auditedRow(pair));
            sample.add(pair);
            if (isTraining)
                holdout->add(pair);
        });
        return split;
    };
    std::vector<AuditedSplit> splits;
    splits.push_back(read("train", job.train));
    const std::vector<bool>& held = prepared.heldOut = holdout->draw();
    holdout->recordIn(prepared, held);
    splits.push_back(job.validation.empty() ? holdOutPairs(splits[0], held, prepared.report)
                                            : read("validation", job.validation));
    if (job.run.rules == DataRules::Current)
        requireBothClasses(splits[0], splits[1]);
    if (!job.test.empty())
        splits.push_back(read("test", job.test));
    prepared.report.addAudit(splits, {"no match", "match"});
    return sample;
}

/// Picks the default model.max_length, and throws if the tokenizer cannot read the pairs or
/// truncation removes their differences.
void fitPairsToModel(CrossEncoderJob& job, const ModelFolder& model, const PairSample& pairs,
                     PreparedJob& prepared)
{
    const TokenizedSample sample(pairs, *prepared.tokenizer, job.cutFields());
    const std::int64_t limit = model.config().maxLength();
    if (!job.maxLength)
        job.maxLength = sample.defaultLength(limit);
    const std::int64_t length = *job.maxLength;
    requireLengthFits(model, length);
    sample.describeIn(prepared.report, length);
    const SequenceLengths lengths = sample.lengthsAt(length);
    prepared.memory = encoderMemory(model, lengths, job.training.batchSize, job.freezeEmbeddings);
    constexpr double storedBytesPerToken = 3;
    for (const auto& [split, rows] : prepared.report.rows)
        prepared.report.diskBytes += static_cast<std::uint64_t>(
            static_cast<double>(rows) * (24 + storedBytesPerToken * lengths.mean));
    if (job.run.rules == DataRules::Version1)
        return;
    const bool canChangeModel =
        job.training.startFrom.empty() && model.config().file.at("model_type") != "xlm-roberta";
    sample.requireKnownScript(job.train, job.columns.fields,
                              canChangeModel ? std::vector<std::string>{multilingualModel}
                                             : std::vector<std::string>());
    if (!sample.hidesDifferences(length))
        return;
    const std::int64_t full = sample.fullLength(limit);
    throw differencesAreCut(job.train, length,
                            sample.hidesDifferences(full) ? std::vector<std::int64_t>()
                                                          : std::vector{full});
}

double dropoutOf(const EncoderConfig& config, CheckReport& report)
{
    const double dropout = std::min(config.hiddenDropout, mostDropout);
    if (config.attentionDropout != dropout || config.classifierDropout.value_or(dropout) != dropout)
        report.notes.push_back(msg("The model's config.json has several dropout rates. That of the "
                                   "hidden states, %1, is used throughout.",
                                   formatNumber(dropout)));
    return dropout;
}

/// The large model, unless the job computes on a CPU or no GPU here can train it. A job for another
/// machine's GPU has the device cuda.
const char* defaultModel(const ComputeOptions& compute, bool runsElsewhere, CheckReport& report)
{
    constexpr std::uint64_t leastBytes = 11'900'000'000;
    const std::vector<Gpu> gpus =
        compute.device == "cpu" || runsElsewhere ? std::vector<Gpu>() : surveyGpus().gpus;
    if (gpus.empty())
        return compute.device == "cuda" ? gpuModel : cpuModel;
    if (std::ranges::any_of(gpus, [&](const Gpu& gpu) {
            return (compute.devices.empty() ||
                    std::ranges::count(compute.devices, gpu.number) > 0) &&
                   TrainingDevice::of(compute, &gpu, 1, 1).bytes >= leastBytes;
        }))
        return gpuModel;
    report.notes.push_back(
        msg("The model is %1, since %2 needs a GPU with 12 GB.", cpuModel, gpuModel));
    return cpuModel;
}

/// Resolves the model that training starts from. Empty if a check would have to download it.
std::optional<ModelFolder> prepareModel(CrossEncoderJob& job, bool runsElsewhere,
                                        Preparation preparation, PreparedJob& prepared,
                                        const Progress& progress)
{
    const auto start = prepareStart(Job::from(job), {}, prepared, progress);
    if (start && !job.model.source.empty() && job.model.source != start->baseModel)
        throw unfitStart(
            msg("they come from %1, and model.source is %2", start->baseModel, job.model.source));
    if (job.model.source.empty())
        job.model.source =
            start ? start->baseModel : defaultModel(job.compute, runsElsewhere, prepared.report);
    ModelSource source = job.startingModel();
    auto model = source.prepare(preparation, prepared, progress);
    job.model.revision = start ? job.model.revision : source.revision;
    if (const auto base = model && !start ? ModelSidecar::read(model->path()) : std::nullopt)
        prepared.parents = base->lineage();
    return model;
}

PreparedJob prepareCrossEncoder(const Job& given, Preparation preparation, const Progress& progress)
{
    auto job = given.as<CrossEncoderJob>();
    PreparedJob prepared;
    CheckReport& report = prepared.report;

    const PairSample sample = prepareSplits(job, prepared, progress);
    const std::int64_t rows = report.rows.front().second;
    StepPlan(job.training, rows, job.run.seed).describeIn(report);
    if (rows < job.training.batchSize)
        report.warnings.push_back(msg("With only %1, each epoch is one step with a smaller batch.",
                                      countOf(rows, "training row")));

    if (const auto model = prepareModel(job, usesSlurm(given), preparation, prepared, progress)) {
        fitPairsToModel(job, *model, sample, prepared);
        if (!job.dropout)
            job.dropout = dropoutOf(model->config(), report);
        if (!job.training.learningRate)
            job.training.learningRate = learningRateFor(model->config());
        if (!model->missingHeadWeights().empty())
            report.notes.push_back(msg("The model has no one-logit head, so these start from N(0, "
                                       "0.02), or 0 for a bias: %1.",
                                       joined(model->missingHeadWeights(), ", ")));
        // Disk use peaks at four checkpoints (weights and two AdamW moments) plus the output.
        report.diskBytes += static_cast<std::uint64_t>(model->parameterCount()) * 4 * (4 * 3 + 1);
    }
    if (job.run.name.empty())
        job.run.name = nameAfterData(job.train);
    prepared.job = Job::from(job);
    return prepared;
}

/// A dropped encoder becomes the model to fine-tune, but only if this job is the one being edited.
std::optional<Job> takeBaseModel(const std::optional<Job>& edited, const Path& path)
{
    if (!edited || !mayBeModel(path) || kindOfModel(path) != KindOfModel::Encoder)
        return std::nullopt;
    return withFileAt(*edited, "model.source", path);
}

} // namespace

void CrossEncoderJob::describe(OptionSet& set)
{
    run.describe(set);
    set.add("data.train", &train, msg("Training file"), msg("The labelled pairs to learn from."))
        .required();
    set.add(
        "data.validation", &validation, msg("Validation file"),
        msg("Chooses the threshold and the best step. By default, a part of the training file."));
    set.add("data.test", &test, msg("Test file"),
            msg("Scored once, at the end, with the best weights."));
    describePairColumns(set, columns);
    describeValidationFraction(set, validationFraction);
    set.add("model.source", &model.source, msg("Model"),
            msg("A BERT, RoBERTa or XLM-R model. By default %1, or on a GPU with 12 GB or more %2.",
                cpuModel, gpuModel))
        .model({cpuModel, gpuModel, multilingualModel, "FacebookAI/roberta-base"});
    model.describeRevision(set);
    set.add("model.max_length", &maxLength, msg("Maximum length"),
            msg("In tokens, for both records together. The longest fields are truncated first. By "
                "default 128, or as many as long pairs need, up to the model's limit."))
        .range(8, 1e6);
    set.add("model.dropout", &dropout, msg("Dropout"),
            msg("In the hidden states, attention and head. By default the model's own."))
        .range(0, mostDropout)
        .advanced();
    set.add("model.freeze_embeddings", &freezeEmbeddings, msg("Freeze embeddings"),
            msg("Leaves the embedding tables as they are, which saves memory and time."))
        .advanced();
    training.describe(set);
    Message& learningRateHelp = set.info("training.learning_rate").help;
    learningRateHelp =
        sentences({learningRateHelp, msg("By default it follows from the size of the model.")});
    set.add("training.swap_probability", &swapProbability, msg("Swap probability"),
            msg("The probability that a training pair is shown with its second record first."))
        .range(0, 1)
        .advanced();
    compute.describe(set);
    compute.describeTraining(set);
    compute.describeCheckpointing(set);
}

JobType CrossEncoderJob::type()
{
    return {
        .name = typeName,
        .title = msg("Fine-tune a cross-encoder"),
        .summary = msg("Trains a pretrained encoder to tell whether two records match."),
        .mainFile = "data.train",
        .mainFileAdvice =
            msg("A table of pairs: two texts and a label, columns such as name_a and name_b, or "
                "ids into two tables."),
        .mainCurves = {"train/loss", "validation/f1"},
        .options = optionsOf<CrossEncoderJob>(),
        .prepare = prepareCrossEncoder,
        .dataForm = [](const Job& job) { return pairForm(job.as<CrossEncoderJob>().columns); },
        .tableFit = {{TableShape::LabelledPairs, 1},
                     {TableShape::Pairs, 2},
                     {TableShape::Unknown, 2}},
        .takePath = takeBaseModel,
        .examples = {businessRecordsExample()},
        // Its threads wait long between passes, and waking them would cost a tenth of its speed.
        .spinCount = 10'000,
        .tokens = JobType::Tokens::InOutput,
        .evaluatedRows = evaluatedPairs,
        .answerers = crossEncoderAnswerers()};
}

} // namespace lathe
