#include "jobs/text_classifier/text_classifier_job.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/ancestry.h"
#include "jobs/corrections.h"
#include "jobs/starting_point.h"
#include "jobs/step_plan.h"
#include "jobs/text_classifier/labelled_texts.h"
#include "jobs/text_classifier/text_questions.h"
#include "jobs/token_statistics.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr const char* englishTextModel = "sentence-transformers/all-MiniLM-L6-v2";
constexpr const char* multilingualTextModel =
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
constexpr std::int64_t longestDefaultText = 512;
constexpr std::int64_t usualTextLength = 128;

/// A new head needs about the same number of steps, however many rows there are.
std::int64_t epochsFor(std::int64_t rows, std::int64_t batchSize)
{
    constexpr std::int64_t steps = 2400;
    return std::clamp<std::int64_t>(steps * batchSize / rows, 3, 20);
}

EvenSample<std::string> sampleOfTexts(const LabelledTexts& data)
{
    EvenSample<std::string> sample;
    for (const std::string& text : data.texts)
        sample.add(text);
    return sample;
}

std::string defaultTextModel(const EvenSample<std::string>& sample, CheckReport& report)
{
    ScriptTally scripts;
    for (const std::string& text : sample.items())
        scripts.add(text);
    if (!scripts.needsMultilingualModel())
        return englishTextModel;
    report.notes.push_back(ScriptTally::reasonFor(multilingualTextModel));
    return multilingualTextModel;
}

void fitTextsToModel(const Job& given, TextClassifierJob& job, ModelFolder& model,
                     const LabelledTexts& data, const EvenSample<std::string>& sample,
                     PreparedJob& prepared)
{
    const bool isFork = !job.training.startFrom.empty();
    if (isFork && model.config().classes() != data.classes)
        throw unfitStart(msg("they have the classes %1, and the data has %2",
                             quotedList(model.config().classes()), quotedList(data.classes)));
    blaming("model.source", [&] { model.useClasses(data.classes); });
    const TokenStatistics statistics = statisticsOf(sample, *prepared.tokenizer, data.fields);
    const std::int64_t limit = std::min(longestDefaultText, model.config().maxLength());
    const std::int64_t length = job.model.maxLength.value_or(
        std::max(std::min(limit, usualTextLength), statistics.fullLength(limit)));
    job.model.maxLength = length;
    requireLengthFits(model, length);
    statistics.describeIn(prepared.report, length);
    statistics.requireKnownScript(job.train, isFork || job.model.source == multilingualTextModel
                                                 ? std::vector<std::string>()
                                                 : std::vector<std::string>{multilingualTextModel});
    fitTrainingToEncoder(given, model, statistics.lengthsAt(length), job.model, job.training,
                         prepared);
}

PreparedJob prepareTextClassifier(const Job& given, Preparation preparation,
                                  const Progress& progress)
{
    auto job = given.as<TextClassifierJob>();
    PreparedJob prepared;
    CheckReport& report = prepared.report;
    job.loss.requireValid();

    const LabelledTexts data = LabelledTexts::read(job, report, progress);
    prepared.fingerprint = data.hashes;
    report.addAudit(data.audited(), data.labelNames);
    recordTrainedInputs(prepared, data.keysOf(data.splits[0]), data.inherited);
    const std::int64_t rows = std::ssize(data.splits[0].examples);
    if (!given.givenValues().contains("training.epochs"))
        job.training.epochs = epochsFor(rows, job.training.batchSize);
    StepPlan(job.training, rows, job.run.seed).describeIn(report);

    const EvenSample<std::string> sample = sampleOfTexts(data);
    if (auto model = prepareEncoder(
            Job::from(job), job.model, job.training,
            [&] { return defaultTextModel(sample, report); }, preparation, prepared, progress))
        fitTextsToModel(given, job, *model, data, sample, prepared);
    if (data.splits.size() == 2)
        report.notes.push_back(validationIsOptimistic());
    if (job.run.name.empty())
        job.run.name = nameAfterData(job.train);
    prepared.job = Job::from(job);
    return prepared;
}

DataForm textClassifierForm(const Job& job)
{
    return {job.as<TextClassifierJob>().columns.hints(),
            {{msg("Unused")}, {msg("Text"), "data.text"}, {msg("Label"), "data.label"}}};
}

} // namespace

void TextClassifierJob::describe(OptionSet& set)
{
    run.describe(set);
    set.add("data.train", &train, msg("Training file"), msg("The labelled texts to learn from."))
        .required();
    set.add("data.validation", &validation, msg("Validation file"),
            msg("Chooses the best step. By default, a part of the training file."));
    set.add("data.test", &test, msg("Test file"),
            msg("Scored once, at the end, with the best weights."));
    describeCorrections(set, corrections);
    set.add("data.text", &columns.text, msg("Text columns"),
            msg("What the model reads, in this order. By default the column called text, or the "
                "only one that holds text."));
    set.add("data.label", &columns.label, msg("Label column"),
            msg("The class, as a number or text. By default the column called label, else the last "
                "if no other could be."));
    labels.describe(set);
    describeValidationFraction(set, validationFraction);
    describeTestFraction(set, testFraction);
    describeTableHints(set, columns.table);
    model.describe(set,
                   msg("A pretrained encoder. By default %1, or for text in other scripts %2.",
                       englishTextModel, multilingualTextModel),
                   {englishTextModel, multilingualTextModel, "distilbert/distilbert-base-uncased",
                    "sentence-transformers/all-mpnet-base-v2", "answerdotai/ModernBERT-base"},
                   msg("In tokens. A longer text loses its end. By default 128, or as many as long "
                       "texts need, up to 512."));
    training.describe(set);
    Message& epochsHelp = set.info("training.epochs").help;
    epochsHelp = sentences({epochsHelp, msg("By default from 3 to 20, for about 2,400 steps.")});
    Message& learningRateHelp = set.info("training.learning_rate").help;
    learningRateHelp =
        sentences({learningRateHelp, msg("By default it follows from the size of the model.")});
    loss.describe(set);
    compute.describe(set);
    compute.describeTraining(set);
    compute.describeCheckpointing(set);
}

JobType TextClassifierJob::type()
{
    return {.name = typeName,
            .title = msg("Classify texts"),
            .summary = msg("Trains a pretrained encoder to give each text its class."),
            .mainFile = "data.train",
            .mainFileAdvice = msg("A table with a column of texts and a column of classes."),
            .mainCurves = {"train/loss", "validation/macro_f1"},
            .options = optionsOf<TextClassifierJob>(),
            .prepare = prepareTextClassifier,
            .dataForm = textClassifierForm,
            .tableFit = {{TableShape::LabelledTexts, 1}, {TableShape::Unknown, 3}},
            .takePath = takeBaseModel,
            .spinCount = 10'000, // as for the cross-encoder
            .tokens = JobType::Tokens::InOutput,
            .evaluatedRows = evaluatedTexts,
            .answerers = textClassifierAnswerers()};
}

} // namespace lathe
