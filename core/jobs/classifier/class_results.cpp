#include "jobs/classifier/class_results.h"

#include "jobs/run_model.h"
#include "runs/training_state.h"

#include <algorithm>

namespace lathe {
namespace {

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

std::vector<std::string> classesInResult(const RunFolder& run, const std::string& split)
{
    if (run.record().state != RunState::Finished)
        return resultsSoFar(run).classes;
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

/// A run's predictions for one split, beside the examples that they are about.
struct ClassifiedSplit {
    ClassPredictions predictions;
    std::vector<std::size_t> mistakes; ///< indices of rows, the most confident first
    std::optional<RowTexts> texts;     ///< none when there is a textProblem
    Message textProblem;

    ClassifiedSplit(const RunFolder& run, const std::string& split, RowTextReader read)
        : predictions(
              ClassPredictions::read(predictionsOfModel(run, split), classesInResult(run, split)))
    {
        const std::vector<ClassPrediction>& rows = predictions.rows;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (rows[i].label != rows[i].prediction)
                mistakes.push_back(i);
        }
        std::ranges::stable_sort(mistakes, std::greater<>(),
                                 [&](std::size_t i) { return rows[i].score; });
        try {
            texts = read(run, split, rows.size());
            if (!texts)
                throw InputError(msg("%1 does not fit the data.", predictionsOfModel(run, split)));
        } catch (const InputError& error) {
            textProblem = error.message();
        }
    }

    std::string textOf(std::size_t row) const { return texts ? (*texts)(row) : ""; }
};

} // namespace

ClassResults readClassResults(const ReadClassResults& question, const RunQuestionContext& context,
                              RowTextReader read)
{
    const RunFolder& run = context.run;
    const RunState state = run.record().state;
    if (isActive(state) ||
        (state != RunState::Finished && !pathExists(predictionsOfModel(run, question.split))))
        return resultsSoFar(run);
    const auto results = context.recent.reload(run.predictionsFile(question.split), [&] {
        return ClassifiedSplit(run, question.split, read);
    });
    return {results->predictions.classes, results->predictions.confusion().toJson(),
            state == RunState::Finished ? run.progress().bestStep : stepOfModel(modelFolderOf(run)),
            results->mistakes.size(), results->textProblem};
}

Page<ClassMistake> listClassMistakes(const ListClassMistakes& question,
                                     const RunQuestionContext& context, RowTextReader read)
{
    const auto results = context.recent.get(context.run.predictionsFile(question.split), [&] {
        return ClassifiedSplit(context.run, question.split, read);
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

EvaluatedRows evaluatedClassesOf(const RunFolder& run, const std::string& split, RowTextReader read)
{
    const ClassifiedSplit results(run, split, read);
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
