#pragma once

#include "data/datasets/classification/example_set.h"
#include "jobs/classifier/class_results.h"

namespace lathe {

// What a classifier run answers through Workspace::ask().

/// The inputs of a classifier, and some rows of its validation split to start from.
struct RowForm {
    struct Field {
        std::string name;
        std::vector<std::string> categories; ///< none for numbers
        bool overTime = false;               ///< whether it takes a list
        bool isText = false;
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

/// Some examples for RowForm::samples. The classes alternate, or only the commonest would be seen.
std::vector<LabelledExample> sampleOfEachClass(std::vector<LabelledExample> examples);
/// Reads the worker's reply about the model in that folder.
RowAnswer rowAnswerFrom(const Json& reply, const Path& model);

RunAnswerers classifierAnswerers();
EvaluatedRows evaluatedClasses(const RunFolder& run, const std::string& split);

} // namespace lathe
