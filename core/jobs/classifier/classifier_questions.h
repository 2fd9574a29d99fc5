#pragma once

#include "base/wire/page.h"
#include "jobs/classifier/class_predictions.h"
#include "jobs/evaluated_rows.h"
#include "runs/question_context.h"

namespace lathe {

// What a classifier run answers through Workspace::ask().

/// How a classifier's best weights did on one split.
struct ClassResults {
    std::vector<std::string> classes;
    Json confusionCells; ///< as ClassConfusion::toJson() has them
    std::int64_t step = 0;
    std::uint64_t mistakes = 0; ///< how many can be listed; none until the run has finished
    Message textProblem;        ///< why the rows' values cannot be read as they were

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

/// The rows that a finished run got wrong, the most confident mistake first.
struct ListClassMistakes {
    static constexpr const char* name = "class-mistakes";
    using Answer = Page<ClassMistake>;

    std::string split;
    std::int32_t label = -1;      ///< only rows of this class; negative for any
    std::int32_t prediction = -1; ///< only rows that were taken for this class; negative for any
    PageRequest page;
};

/// The inputs of a classifier, and some rows of its validation split to start from.
struct RowForm {
    struct Field {
        std::string name;
        std::vector<std::string> categories; ///< none for numbers
        bool overTime = false;               ///< whether it takes a list
    };
    struct Sample {
        std::int64_t row = 0;
        std::string label;
        std::vector<std::string> cells;
    };

    std::vector<Field> fields;
    std::vector<Sample> samples;
};

struct ReadRowForm {
    static constexpr const char* name = "row-form";
    using Answer = RowForm;
};

/// What a classifier says about a typed row.
struct RowAnswer {
    std::vector<std::pair<std::string, double>>
        classes; ///< with probabilities, the likeliest first
    std::int64_t step = 0;
    std::vector<Message> warnings;
};

struct TryRow {
    static constexpr const char* name = "try-row";
    using Answer = RowAnswer;

    std::vector<std::string> cells; ///< one text for each field of the RowForm
};

/// These two need only the run's model, so they also serve a run that predicts with one.
RowForm rowFormWithoutSamples(const ReadRowForm& question, const RunQuestionContext& context);
RowAnswer classifyTypedRow(const TryRow& row, const RunQuestionContext& context);

RunAnswerers classifierAnswerers();
EvaluatedRows evaluatedClasses(const RunFolder& run, const std::string& split);

} // namespace lathe
