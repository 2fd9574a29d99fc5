#include "jobs/predict/predict_job.h"

#include "base/numbers.h"
#include "jobs/classifier/classifier_model.h"
#include "jobs/classifier/classifier_questions.h"
#include "jobs/classifier/example_files.h"
#include "jobs/cross_encoder/pair_audit.h"
#include "jobs/cross_encoder/pair_files.h"
#include "jobs/cross_encoder/pair_model.h"
#include "jobs/cross_encoder/pair_questions.h"
#include "jobs/dropped_files.h"
#include "jobs/likely_jobs.h"
#include "jobs/predict/embedding_input.h"
#include "jobs/predict/scored_input.h"
#include "jobs/predict/text_input.h"
#include "jobs/run_model.h"
#include "jobs/scored_rows.h"
#include "jobs/text_classifier/text_questions.h"
#include "models/hub/hub.h"
#include "models/sidecar/model_checks.h"
#include "models/sidecar/model_sidecar.h"
#include "system/file_manifest.h"

#include <algorithm>

namespace lathe {
namespace {

/// Fills in the default model.max_length and model.threshold, and returns the model's sidecar.
std::optional<ModelSidecar> adoptModel(PredictJob& job, const ModelFolder& model)
{
    requireTrainedHead(model, job.model.source);
    auto sidecar = ModelSidecar::read(model.path());
    job.maxLength = scoringLength(model, sidecar, job.maxLength);
    if (const auto point = job.pointOfGoal(model.path())) {
        if (job.threshold.value_or(point->threshold) != point->threshold)
            throw InputError(msg("model.min_precision and model.min_recall choose the threshold. "
                                 "Remove them, or model.threshold."),
                             "model.threshold");
        job.threshold = point->threshold;
    }
    if (!job.threshold)
        job.threshold = sidecar ? sidecar->threshold : 0.5;
    return sidecar;
}

/// Throws if the tokenizer cannot read the pairs, or if truncation removes their differences. The
/// second check is skipped when the user set model.max_length.
void requireReadablePairs(const PredictJob& job, const TokenizedSample& sample,
                          const ModelFolder& model, bool lengthIsGiven)
{
    sample.tokens().requireKnownScript(job.input, {});
    if (lengthIsGiven || !sample.hidesDifferences(job.maxLength))
        return;
    std::vector<std::int64_t> lengths{job.maxLength};
    if (const std::int64_t full = sample.tokens().fullLength(model.config().maxLength());
        full > job.maxLength)
        lengths.insert(lengths.begin(), full);
    throw differencesAreCut(job.input, job.maxLength, lengths);
}

void preparePairs(PredictJob& job, const std::optional<ModelFolder>& model, PreparedJob& prepared,
                  const Progress& progress)
{
    const bool isCurrent = job.run.rules == DataRules::Current;
    const bool lengthIsGiven = job.maxLength > 0;
    const auto sidecar = model ? adoptModel(job, *model) : std::nullopt;
    const auto trained =
        sidecar && isCurrent
            ? std::optional(blaming("model.source", [&] { return trainedColumnsOf(*sidecar); }))
            : std::nullopt;
    prepared.recordTables = std::make_shared<RecordTables>();
    PairReader reader = blaming("data.input", [&] {
        return PairReader(job.input, job.columns, Labels::Ignored, trained ? &*trained : nullptr,
                          prepared.recordTables.get(), progress);
    });
    job.columns = reader.columns();
    if (const auto point = model ? job.pointOfGoal(model->path()) : std::nullopt)
        prepared.report.notes.push_back(msg("The threshold %1 gives a precision of %2 and a recall "
                                            "of %3 on the model's validation pairs.",
                                            formatNumber(point->threshold),
                                            formatFixed(point->confusion.precision(), 4),
                                            formatFixed(point->confusion.recall(), 4)));
    PairSample pairs;
    preparePairFile("data.input", reader, prepared, progress,
                    [&](const TextPair& pair) { pairs.add(pair); });
    if (!model)
        return;
    const TokenizedSample sample(pairs, *prepared.tokenizer, job.columns.fields,
                                 cutFieldsFor(sidecar, job.columns));
    sample.tokens().describeIn(prepared.report, job.maxLength);
    if (isCurrent)
        requireReadablePairs(job, sample, *model, lengthIsGiven);
}

void prepareExamples(const PredictJob& job, PreparedJob& prepared, const Progress& progress)
{
    const Path folder = job.model.source;
    const ClassifierModel model =
        blaming("model.source", [&] { return ClassifierModel::read(folder); });
    prepared.fingerprint["model"] =
        hashFiles({folder / "config.json", folder / weightsFileName}, progress);
    std::int64_t rows = 0;
    prepared.fingerprint["data.input"] = blaming("data.input", [&] {
        return forEachPart(
            job.exampleFile(), model.schema, job.partRows, prepared.report, progress,
            [&](const ExampleSet& part, const std::string&) {
                progress.report({msg("Reading the data"), rows += std::ssize(part.examples)});
            });
    });
    prepared.report.rows.emplace_back("input", rows);
}

/// Prepares the job for a Hugging Face model, and returns what kind that turned out to be. Nothing
/// if a check would have to download it.
std::optional<KindOfModel> prepareForTransformer(PredictJob& job, Preparation preparation,
                                                 PreparedJob& prepared, const Progress& progress)
{
    auto model = job.model.prepare(preparation, prepared, progress);
    if (!model) {
        const TableShape shape = shapeOfTable(job.input);
        const bool namesPairs =
            !job.columns.left.empty() || !job.columns.right.empty() || job.columns.joinsTables();
        if (job.text ||
            (!namesPairs && (shape == TableShape::Text || shape == TableShape::LabelledTexts)))
            scanEmbeddingInput(job, 0, prepared, progress, [](const auto&, const auto&) {});
        else
            preparePairs(job, model, prepared, progress);
        return std::nullopt;
    }
    // A hub model can be verified only here, after its download. A local one already has been.
    blaming("model.source", [&] {
        return job.compute.verify && !job.model.isFolder() ? verifiedSidecar(model->path(), {})
                                                           : ModelSidecar::read(model->path());
    });
    const KindOfModel kind = kindOfModel(model->path());
    if (kind == KindOfModel::TextClassifier)
        prepareTextClassification(job, std::move(*model), prepared, progress);
    else if (kind == KindOfModel::SentenceEncoder)
        prepareSentenceEmbedding(job, *model, prepared, progress);
    else
        preparePairs(job, model, prepared, progress);
    return kind;
}

/// Throws for an option that this kind of model ignores, since the result would not be what the
/// user asked for.
void refuseInapplicableOptions(const Job& given, KindOfModel kind)
{
    std::vector<std::string> inapplicable;
    if (kind != KindOfModel::Encoder)
        inapplicable = {"data.right",       "data.fields",     "data.left_table",
                        "data.right_table", "model.threshold", "model.min_precision",
                        "model.min_recall"};
    if (!isTransformer(kind))
        inapplicable.emplace_back("model.max_length");
    if (kind == KindOfModel::Classifier || kind == KindOfModel::TextClassifier)
        inapplicable.emplace_back("data.left");
    if (kind != KindOfModel::Classifier)
        inapplicable.emplace_back("data.ignore");
    if (kind == KindOfModel::Classifier || kind == KindOfModel::Encoder)
        inapplicable.emplace_back("data.text");
    if (kind != KindOfModel::Merges)
        inapplicable.insert(inapplicable.end(), {"data.language", "model.unknown_tokens"});
    for (const std::string& key : inapplicable) {
        if (given.value(key) != given.type().option(key).defaultValue)
            throw InputError(msg("%1 has no effect with this kind of model. Remove it.", key), key);
    }
}

DataForm predictForm(const Job& given)
{
    const auto job = given.as<PredictJob>();
    const KindOfModel kind = job.modelKind();
    if (kind != KindOfModel::Encoder && kind != KindOfModel::Classifier) {
        const TableHints hints = EmbeddingInput::sourceOf(job).hints;
        return hints.plainLines ? DataForm{hints, {{msg("Text")}}}
                                : DataForm{hints, {{msg("Unused")}, {msg("Text"), "data.text"}}};
    }
    if (kind == KindOfModel::Encoder)
        return pairForm(job.columns);
    return {job.columns.table, {{msg("As trained")}, {msg("Unused"), "data.ignore"}}};
}

PreparedJob preparePredict(const Job& given, Preparation preparation, const Progress& progress)
{
    auto job = given.as<PredictJob>();
    std::optional kind = job.modelKind();
    PreparedJob prepared;
    job.model.rules = job.run.rules;
    if (job.model.isFolder() && isTransformer(*kind))
        job.model.startLoadingTokenizer();
    if (job.compute.verify && job.model.isFolder())
        blaming("model.source", [&] { return verifiedSidecar(job.model.source, progress); });
    if (job.compute.precision == "int8") {
        if (!isTransformer(*kind) || job.compute.device == "cuda")
            throw InputError(msg("int8 is for a pretrained or fine-tuned encoder on a CPU."),
                             "compute.precision");
        job.compute.device = "cpu";
    }
    if (kind == KindOfModel::Merges && std::exchange(job.compute.ranks, 1) > 1)
        prepared.report.warnings.emplace_back(msg(
            "compute.ranks has no effect: one process embeds the sentences, on all its threads."));
    if (kind == KindOfModel::Merges)
        prepareEmbedding(job, prepared, progress);
    else if (kind == KindOfModel::Classifier)
        prepareExamples(job, prepared, progress);
    else
        kind = prepareForTransformer(job, preparation, prepared, progress);
    if (kind && job.run.rules == DataRules::Current)
        refuseInapplicableOptions(given, *kind);
    if (kind == KindOfModel::TextClassifier) // a doubtful label must not fail the run at its end
        ScoredInput::of(job, job.model.fetch(progress), progress);
    const std::int64_t rows = prepared.report.rows.front().second;
    prepared.report.pace = {job.partRows, rows};
    if (kind != KindOfModel::Merges && kind != KindOfModel::SentenceEncoder) {
        prepared.report.steps = (rows + job.partRows - 1) / job.partRows;
        // A row takes about 32 bytes, once in its part and once in the output.
        prepared.report.diskBytes = static_cast<std::uint64_t>(rows) * 2 * 32;
    }
    if (job.run.name.empty())
        job.run.name = nameAfterData(job.input);
    prepared.job = Job::from(job);
    return prepared;
}

std::optional<Job> takeTrainedModel(const std::optional<Job>& edited, const Path& path)
{
    if (!mayBeModel(path))
        return std::nullopt;
    return withFileAt(edited.value_or(Job(jobType(PredictJob::typeName))), "model.source", path);
}

std::string jobThatTrainedModel(const Job& job)
{
    return jobThatTrains(job.as<PredictJob>().modelKind());
}

TrialAnswer tryPredictingPair(const TryPair& pair, const RunQuestionContext& context)
{
    const auto job = context.run.job().as<PredictJob>();
    return scoreTypedPair(pair,
                          cutFieldsFor(ModelSidecar::read(modelFolderOf(context.run)), job.columns),
                          job.threshold.value(), context);
}

bool classifiesTexts(const RunQuestionContext& context)
{
    return kindOfModel(modelFolderOf(context.run)) == KindOfModel::TextClassifier;
}

RowForm formOfPredictingModel(const ReadRowForm& question, const RunQuestionContext& context)
{
    return (classifiesTexts(context) ? textFormWithoutSamples : rowFormWithoutSamples)(question,
                                                                                       context);
}

RowAnswer tryPredictingRow(const TryRow& row, const RunQuestionContext& context)
{
    return (classifiesTexts(context) ? classifyTypedText : classifyTypedRow)(row, context);
}

RunAnswerers predictAnswerers()
{
    RunAnswerers all = scoredRowAnswerers(readPredictedRows);
    all.insert(all.end(), {answerer(tryPredictingPair), answerer(formOfPredictingModel),
                           answerer(tryPredictingRow)});
    return all;
}

} // namespace

void PredictJob::describe(OptionSet& set)
{
    run.describe(set);
    set.add("data.input", &input, msg("File to score"),
            msg("The file to score. It needs no labels; with them, the result has metrics."))
        .required();
    describePairColumns(set, columns);
    describeIgnoredColumns(set, ignore);
    set.add("data.text", &text, msg("Text column"),
            msg("For a model that reads one text, when the file is a table. By default the one "
                "called text, or the only one."))
        .advanced();
    set.add("data.language", &language, msg("Language"),
            msg("For learned merges. By default, the one that each sentence's tokens suggest."))
        .advanced();
    set.add("data.part_rows", &partRows, msg("Rows in a part"),
            msg("Rows that are scored and saved together. One part is one step."))
        .range(1, 1e7)
        .advanced();
    set.add(
           "model.source", &model.source, msg("Model"),
           msg("A trained model, such as a run's output folder, or a sentence-transformers model."))
        .model({})
        .required();
    model.describeRevision(set);
    set.add("model.max_length", &maxLength, msg("Maximum length"),
            msg("In tokens. 0 takes the length from training, or a sentence-transformers model's "
                "own; for other models, at most 512."))
        .range(0, 1e6)
        .advanced();
    set.add("model.threshold", &threshold, msg("Threshold"),
            msg("The lowest score that counts as a match. By default the one from training, else "
                "0.5."))
        .range(0, 1);
    set.add("model.min_precision", &goal.minPrecision, msg("Precision at least"),
            msg("Chooses the threshold with the most recall that gives this on the model's "
                "validation pairs."))
        .range(0, 1)
        .optional();
    set.add("model.min_recall", &goal.minRecall, msg("Recall at least"),
            msg("Chooses the threshold with the most precision that gives this on the model's "
                "validation pairs."))
        .range(0, 1)
        .optional();
    set.add("model.unknown_tokens", &unknownTokens, msg("Unknown tokens"),
            msg("For learned merges. skip leaves them out of the mean. auto does too, but asks "
                "when a model of format version 1, which averaged them in, meets one."))
        .oneOf({"auto", "skip", "average"})
        .advanced();
    compute.describe(set);
    OptionInfo& precision = set.info("compute.precision");
    precision.choices.emplace_back("int8");
    precision.help = sentences(
        {precision.help,
         msg("int8 runs an encoder faster and less exactly, on a CPU with AVX-512 VNNI.")});
}

JobType PredictJob::type()
{
    return {
        .name = typeName,
        .title = msg("Score a file"),
        .summary =
            msg("Gives each pair its probability of a match, each row its class, or each sentence "
                "its vector."),
        .mainFile = "data.input",
        .mainFileAdvice =
            msg("A table with the columns that the model was trained on. It needs no labels."),
        .mainCurves = {"speed/examples_per_second"},
        .options = optionsOf<PredictJob>(),
        .prepare = preparePredict,
        .dataForm = predictForm,
        .tableFit = {{TableShape::Pairs, 1},
                     {TableShape::LabelledTexts, 3},
                     {TableShape::Unknown, 5}},
        .takePath = takeTrainedModel,
        .run = embedFile,
        .needsEngine =
            [](const Job& job) { return job.as<PredictJob>().modelKind() != KindOfModel::Merges; },
        .borrowedModel =
            BorrowedModel{[](const Job& job) { return job.as<PredictJob>().model.fetch({}); },
                          jobThatTrainedModel},
        .answerers = predictAnswerers()};
}

KindOfModel PredictJob::modelKind() const
{
    if (model.isFolder())
        return kindOfModel(model.source);
    const std::string revision = model.revision.empty() ? "main" : model.revision;
    const auto cached =
        isHubName(model.source) && isHubName(revision)
            ? findCachedModel(model.source, revision, HubParts::ModelInUse, run.rules)
            : std::nullopt;
    const KindOfModel kind = cached ? kindOfModel(cached->folder) : KindOfModel::Encoder;
    return isTransformer(kind) ? kind : KindOfModel::Encoder;
}

std::optional<OperatingPoint> PredictJob::pointOfGoal(const Path& folder) const
{
    if (!goal.minPrecision && !goal.minRecall)
        return std::nullopt;
    return pointMeeting(goal, readThresholdChoices(folder));
}

ExampleFile PredictJob::exampleFile() const
{
    ExampleFile file{input, columns.table, ignore};
    if (columns.label)
        file.ignored.push_back(*columns.label);
    return file;
}

} // namespace lathe
