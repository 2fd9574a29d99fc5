#include "jobs/cross_encoder/cross_encoder_job.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/pairs/joined_codes.h"
#include "data/datasets/pairs/record_text.h"
#include "jobs/corrections.h"
#include "jobs/cross_encoder/pair_audit.h"
#include "jobs/cross_encoder/pair_files.h"
#include "jobs/cross_encoder/pair_holdout.h"
#include "jobs/cross_encoder/pair_model.h"
#include "jobs/cross_encoder/pair_questions.h"
#include "jobs/step_plan.h"
#include "options/scheduler_options.h"
#include "system/memory_limit.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr const char* cpuModel = "cross-encoder/ms-marco-MiniLM-L6-v2";
constexpr const char* gpuModel = "BAAI/bge-reranker-v2-m3";
constexpr const char* multilingualModel = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1";
constexpr std::uint64_t bytesToCheckAPair = 56; ///< its hashes, for the audit and the holdout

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

/// Reads and audits all splits, and returns a sample of all pairs and one of the training file.
std::array<PairSample, 2> prepareSplits(CrossEncoderJob& job, PreparedJob& prepared,
                                        const Progress& progress)
{
    std::array<PairSample, 2> samples;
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
        correctPairs(reader, Job::from(job), key);
        const bool isTraining = !holdout;
        if (isTraining)
            holdout.emplace(job, progress);
        AuditedSplit split{name, file, reader.layout()};
        preparePairFile(key, reader, prepared, progress, [&](const TextPair& pair) {
            bytes += bytesToCheckAPair;
            requireMemoryFor(file, std::ssize(split.rows) + 1, bytes + reader.heldBytes());
            split.rows.push_back(auditedRow(pair));
            samples[0].add(pair);
            if (isTraining) {
                samples[1].add(pair);
                holdout->add(pair);
            }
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
    reportCorrections(Job::from(job), prepared.report);
    prepared.report.addAudit(splits, {"no match", "match"});
    return samples;
}

/// Picks the default model.join_codes. A model that Lathe has trained goes on as it began.
void chooseCodes(CrossEncoderJob& job, const ModelFolder& model, const PairSample& training,
                 CheckReport& report)
{
    if (!job.joinsCodes && job.run.rules == DataRules::Current) {
        const auto trained = ModelSidecar::read(model.path());
        job.joinsCodes = trained && trained->kind() == KindOfModel::Encoder
                             ? joinsCodes(trained)
                             : joiningCodesHelps(training.items(), job.columns.fields);
    }
    if (job.joinsCodes == true)
        report.notes.push_back(msg("The model reads codes without their hyphens and slashes, as "
                                   "KXTG9343 for KX-TG9343. model.join_codes turns that off."));
}

/// Picks the default model.max_length, and throws if the tokenizer cannot read the pairs or
/// truncation removes their differences.
void fitPairsToModel(const Job& given, CrossEncoderJob& job, const ModelFolder& model,
                     const PairSample& pairs, PreparedJob& prepared)
{
    const TokenizedSample sample(pairs, *prepared.tokenizer, job.columns.fields, job.cutFields());
    const std::int64_t limit = model.config().maxLength();
    if (!job.model.maxLength)
        job.model.maxLength = sample.defaultLength(limit);
    const std::int64_t length = *job.model.maxLength;
    requireLengthFits(model, length);
    sample.tokens().describeIn(prepared.report, length);
    const SequenceLengths lengths = sample.tokens().lengthsAt(length);
    fitTrainingToEncoder(given, model, lengths, job.model, job.training, prepared);
    constexpr double storedBytesPerToken = 3;
    for (const auto& [split, rows] : prepared.report.rows)
        prepared.report.diskBytes += static_cast<std::uint64_t>(
            static_cast<double>(rows) * (24 + storedBytesPerToken * lengths.mean));
    if (job.run.rules == DataRules::Version1)
        return;
    const bool canChangeModel =
        job.training.startFrom.empty() && model.config().file.at("model_type") != "xlm-roberta";
    sample.tokens().requireKnownScript(job.train, canChangeModel
                                                      ? std::vector<std::string>{multilingualModel}
                                                      : std::vector<std::string>());
    if (!sample.hidesDifferences(length))
        return;
    const std::int64_t full = sample.tokens().fullLength(limit);
    throw differencesAreCut(job.train, length,
                            sample.hidesDifferences(full) ? std::vector<std::int64_t>()
                                                          : std::vector{full});
}

/// The small model, or its multilingual twin for text that an English vocabulary does not cover.
const char* smallModelFor(const PairSample& sample, const std::vector<std::string>& fields,
                          CheckReport& report)
{
    ScriptTally scripts;
    for (const TextPair& pair : sample.items()) {
        for (const std::string* record : {&pair.left, &pair.right}) {
            for (const RecordPart& part : splitRecord(*record, fields))
                scripts.add(part.value);
        }
    }
    if (!scripts.needsMultilingualModel())
        return cpuModel;
    report.notes.push_back(ScriptTally::reasonFor(multilingualModel));
    return multilingualModel;
}

/// The large model, unless the job computes on a CPU or no GPU here can train it. A job for another
/// machine's GPU has the device cuda.
const char* defaultModel(const CrossEncoderJob& job, const PairSample& sample, bool runsElsewhere,
                         CheckReport& report)
{
    const ComputeOptions& compute = job.compute;
    constexpr std::uint64_t leastBytes = 11'900'000'000;
    const std::vector<Gpu> gpus =
        compute.device == "cpu" || runsElsewhere ? std::vector<Gpu>() : surveyGpus().gpus;
    if (gpus.empty())
        return compute.device == "cuda" ? gpuModel
                                        : smallModelFor(sample, job.columns.fields, report);
    if (std::ranges::any_of(gpus, [&](const Gpu& gpu) {
            return (compute.devices.empty() ||
                    std::ranges::count(compute.devices, gpu.number) > 0) &&
                   TrainingDevice::of(compute, &gpu, 1, 1).bytes >= leastBytes;
        }))
        return gpuModel;
    const char* small = smallModelFor(sample, job.columns.fields, report);
    report.notes.push_back(
        msg("The model is %1, since %2 needs a GPU with 12 GB.", small, gpuModel));
    return small;
}

PreparedJob prepareCrossEncoder(const Job& given, Preparation preparation, const Progress& progress)
{
    auto job = given.as<CrossEncoderJob>();
    PreparedJob prepared;
    CheckReport& report = prepared.report;

    const std::array<PairSample, 2> samples = prepareSplits(job, prepared, progress);
    const PairSample& sample = samples[0];
    const std::int64_t rows = report.rows.front().second;
    StepPlan(job.training, rows, job.run.seed).describeIn(report);
    if (rows < job.training.batchSize)
        report.warnings.push_back(msg("With only %1, each epoch is one step with a smaller batch.",
                                      countOf(rows, "training row")));

    if (const auto model = prepareEncoder(
            Job::from(job), job.model, job.training,
            [&] { return defaultModel(job, sample, usesSlurm(given), report); }, preparation,
            prepared, progress)) {
        chooseCodes(job, *model, samples[1], report);
        fitPairsToModel(given, job, *model, sample, prepared);
        if (!model->missingHeadWeights().empty())
            report.notes.push_back(msg("The model has no one-logit head, so these start from N(0, "
                                       "0.02), or 0 for a bias: %1.",
                                       joined(model->missingHeadWeights(), ", ")));
    }
    if (job.run.name.empty())
        job.run.name = nameAfterData(job.train);
    prepared.job = Job::from(job);
    return prepared;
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
    describeCorrections(set, corrections);
    describeValidationFraction(set, validationFraction);
    model.describe(
        set,
        msg("A pretrained encoder. By default %1, for text in other scripts %2, or on a GPU with "
            "12 GB or more %3.",
            cpuModel, multilingualModel, gpuModel),
        {cpuModel, multilingualModel, gpuModel, "mixedbread-ai/mxbai-rerank-xsmall-v1",
         "FacebookAI/roberta-base", "answerdotai/ModernBERT-base"},
        msg("In tokens, for both records together. The longest fields are truncated first. By "
            "default 128, or as many as long pairs need, up to the model's limit."));
    set.add("model.join_codes", &joinsCodes, msg("Join codes"),
            msg("Reads words of letters and digits without their hyphens and slashes. By default "
                "if that gives one match in fifty a word in common."))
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
