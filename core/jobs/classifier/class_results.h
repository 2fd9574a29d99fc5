#pragma once

#include "base/wire/page.h"
#include "jobs/classifier/class_predictions.h"
#include "jobs/corrections.h"
#include "jobs/evaluated_rows.h"
#include "runs/question_context.h"

// The results of a job that predicts classes, as Workspace::ask() answers them.
namespace lathe {

/// How a classifier's best weights did on one split.
struct ClassResults {
    std::vector<std::string> classes;
    Json confusionCells; ///< as ClassConfusion::toJson() has them
    std::int64_t step = 0;
    /// How many rows are wrong. Nothing while they cannot be listed, as during training.
    std::optional<std::uint64_t> mistakes;
    Message textProblem; ///< why the rows' values cannot be read as they were

    ClassConfusion confusion() const
    {
        return ClassConfusion::fromJson(confusionCells, classes.size());
    }
};

/// Until the run has finished, the answer is that of its best validation, whatever `split` is. It
/// reads the split anew, and the pages of ListClassMistakes go by that reading.
struct ReadClassResults {
    static constexpr const char* name = "class-results";
    using Answer = ClassResults;

    std::string split;
};

struct ClassMistake {
    ClassPrediction prediction;
    std::string text; ///< the start of the row's values; "" when there is a textProblem
};

/// The rows that a finished or stopped run got wrong, the most confident mistake first.
struct ListClassMistakes {
    static constexpr const char* name = "class-mistakes";
    using Answer = Page<ClassMistake>;

    std::string split;
    std::int32_t label = -1;      ///< only rows of this class; negative for any
    std::int32_t prediction = -1; ///< only rows that were taken for this class; negative for any
    PageRequest page;
};

/// How to show each row of a split, by its index there.
using RowTexts = std::function<std::string(std::size_t)>;
/// Reads a run's data again. Gives nothing unless the split has that many rows.
using RowTextReader = std::optional<RowTexts> (*)(const RunFolder&, const std::string& split,
                                                  std::size_t rows);

ClassResults readClassResults(const ReadClassResults& question, const RunQuestionContext& context,
                              RowTextReader read);
Page<ClassMistake> listClassMistakes(const ListClassMistakes& question,
                                     const RunQuestionContext& context, RowTextReader read);
EvaluatedRows evaluatedClassesOf(const RunFolder& run, const std::string& split,
                                 RowTextReader read);

template <RowTextReader Read>
RunAnswerers classResultAnswerers()
{
    RunAnswerers all = correctionAnswerers();
    all.insert(all.end(),
               {answerer(+[](const ReadClassResults& question, const RunQuestionContext& context) {
                    return readClassResults(question, context, Read);
                }),
                answerer(+[](const ListClassMistakes& question, const RunQuestionContext& context) {
                    return listClassMistakes(question, context, Read);
                })});
    return all;
}

} // namespace lathe
