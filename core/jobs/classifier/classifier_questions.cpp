#include "jobs/classifier/classifier_questions.h"

#include "base/random.h"
#include "data/datasets/classification/example_cells.h"
#include "jobs/classifier/classifier_data.h"
#include "jobs/classifier/classifier_model.h"
#include "jobs/run_model.h"
#include "runs/training_state.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::size_t longestExampleText = 400;
constexpr std::size_t mostSamples = 50;

ClassifierData dataOfRun(const RunFolder& run)
{
    return ClassifierData::reread(run.job().as<ClassifierJob>(), run.record().fingerprint, {});
}

std::vector<std::string> classesInResult(const RunFolder& run, const std::string& split)
{
    try {
        std::vector<std::string> classes;
        const Json result = run.result();
        for (const Json& metrics : result.at(split).at("classes"))
            classes.push_back(metrics.at("class"));
        return classes;
    } catch (const Json::exception& error) {
        throw damagedValue(run.resultFile(), error);
    }
}

/// A finished run's predictions for one split, beside the examples that they are about.
struct ClassifiedSplit {
    ClassPredictions predictions;
    std::vector<std::size_t> mistakes; ///< indices of rows, the most confident first
    ExampleSchema schema;
    ExampleSet set;
    Message textProblem;

    ClassifiedSplit(const RunFolder& run, const std::string& split)
        : predictions(
              ClassPredictions::read(run.predictionsFile(split), classesInResult(run, split)))
    {
        const std::vector<ClassPrediction>& rows = predictions.rows;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (rows[i].label != rows[i].prediction)
                mistakes.push_back(i);
        }
        std::ranges::stable_sort(mistakes, std::greater<>(),
                                 [&](std::size_t i) { return rows[i].score; });
        try {
            ClassifierData data = dataOfRun(run);
            const auto found = std::ranges::find(data.splits, split, &ClassifierData::Split::name);
            if (found == data.splits.end() || found->set.size() != rows.size())
                throw InputError(msg("%1 does not fit the data.", run.predictionsFile(split)));
            schema = data.schema;
            set = std::move(found->set);
        } catch (const InputError& error) {
            textProblem = error.message();
        }
    }

    /// The start of a row's values; "" when there is a textProblem.
    std::string textOf(std::size_t row) const
    {
        if (!textProblem.empty())
            return {};
        LabelledExample example = set.examples[row];
        const bool cut = example.length > 4;
        example.length = cut ? 4 : example.length;
        const std::vector<std::string> cells = cellsOf(schema, set, example);
        std::string text;
        for (std::size_t i = 0; i < cells.size() && text.size() < longestExampleText; ++i)
            text += (i > 0 ? "  |  " : "") + schema.columns[schema.inputs[i].position] + ": " +
                    cells[i] + (cut ? " …" : "");
        return text;
    }
};

/// From the best checkpoint's record of its validation.
ClassResults resultsSoFar(const RunFolder& run)
{
    const Path checkpoint = modelFolderOf(run);
    const Validation best = TrainingState::read(checkpoint).best;
    if (best.step == 0)
        throw InputError(msg("This run has not been validated yet."));
    try {
        return {best.details.at("classes"), best.details.at("confusion"), best.step};
    } catch (const Json::exception& error) {
        throw damagedValue(checkpoint, error);
    }
}

ClassResults readClassResults(const ReadClassResults& question, const RunQuestionContext& context)
{
    const RunFolder& run = context.run;
    if (run.record().state != RunState::Finished)
        return resultsSoFar(run);
    const auto results = context.recent.reload(
        run.predictionsFile(question.split), [&] { return ClassifiedSplit(run, question.split); });
    return {results->predictions.classes, results->predictions.confusion().toJson(),
            run.progress().bestStep, results->mistakes.size(), results->textProblem};
}

Page<ClassMistake> listClassMistakes(const ListClassMistakes& question,
                                     const RunQuestionContext& context)
{
    const auto results = context.recent.get(context.run.predictionsFile(question.split), [&] {
        return ClassifiedSplit(context.run, question.split);
    });
    const std::vector<ClassPrediction>& rows = results->predictions.rows;
    std::vector<std::size_t> wanted = results->mistakes;
    std::erase_if(wanted, [&](std::size_t i) {
        return (question.label >= 0 && rows[i].label != question.label) ||
               (question.prediction >= 0 && rows[i].prediction != question.prediction);
    });
    return pageOf(wanted, question.page, [&](std::size_t i) {
        return ClassMistake{rows[i], results->textOf(i)};
    });
}

RowForm rowFormWithSamples(const ReadRowForm& question, const RunQuestionContext& context)
{
    RowForm form = rowFormWithoutSamples(question, context);
    try {
        const ExampleSchema schema = ClassifierModel::read(modelFolderOf(context.run)).schema;
        const ClassifierData data = dataOfRun(context.run);
        const ExampleSet& set = data.splits[1].set;
        std::vector<LabelledExample> examples = set.examples;
        Random{0}.shuffle(examples);
        // The classes alternate, or only the commonest would be seen.
        std::vector<std::size_t> seen(data.labelNames.size());
        std::multimap<std::size_t, LabelledExample> byRound;
        for (const LabelledExample& example : examples) {
            if (seen[example.label] < mostSamples)
                byRound.emplace(seen[example.label]++, example);
        }
        for (auto next = byRound.begin();
             next != byRound.end() && form.samples.size() < mostSamples; ++next)
            form.samples.push_back({next->second.row, data.labelNames[next->second.label],
                                    cellsOf(schema, set, next->second)});
    } catch (const InputError&) {
        // The model needs no data to answer, so the form only starts empty.
    }
    return form;
}

} // namespace

RowForm rowFormWithoutSamples(const ReadRowForm&, const RunQuestionContext& context)
{
    const ExampleSchema schema = ClassifierModel::read(modelFolderOf(context.run)).schema;
    RowForm form;
    for (const InputColumn& input : schema.inputs)
        form.fields.push_back({schema.columns[input.position], input.categories,
                               schema.windows || input.kind == ColumnProfile::Kind::Series});
    return form;
}

RowAnswer classifyTypedRow(const TryRow& row, const RunQuestionContext& context)
{
    const Path model = modelFolderOf(context.run);
    const Json reply = context.askWorker(
        {{"command", "classify"}, {"model", model.string()}, {"values", row.cells}});
    RowAnswer answer{.step = stepOfModel(model)};
    for (const Json& warning : reply.at("warning_messages"))
        answer.warnings.push_back(messageFromJson(warning));
    for (std::size_t i = 0; i < reply.at("classes").size(); ++i)
        answer.classes.emplace_back(reply.at("classes").at(i), reply.at("probabilities").at(i));
    std::ranges::stable_sort(answer.classes, std::greater<>(),
                             &std::pair<std::string, double>::second);
    return answer;
}

RunAnswerers classifierAnswerers()
{
    return {answerer(readClassResults), answerer(listClassMistakes), answerer(rowFormWithSamples),
            answerer(classifyTypedRow)};
}

EvaluatedRows evaluatedClasses(const RunFolder& run, const std::string& split)
{
    const ClassifiedSplit results(run, split);
    const std::vector<std::string>& classes = results.predictions.classes;
    EvaluatedRows found{.metric = PairedMetric::MacroF1, .textProblem = results.textProblem};
    for (const ClassPrediction& row : results.predictions.rows) {
        const std::string text = results.textOf(found.rows.size());
        found.rows.push_back({row.row, classes[row.label], classes[row.prediction], row.score,
                              text.empty() ? std::vector<std::string>() : std::vector{text}});
    }
    return found;
}

} // namespace lathe
