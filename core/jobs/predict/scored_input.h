#pragma once

#include "jobs/predict/predict_job.h"
#include "jobs/scored_table.h"

// The input of a predict run beside its predictions, once all rows are scored.
namespace lathe {

/// How a predict job reads its input, and where the labels are if it has any.
struct ScoredInput {
    TableHints hints;
    std::optional<std::size_t> label;
    std::vector<std::string> classes;    ///< none for a cross-encoder
    std::optional<ExampleSchema> schema; ///< only of a classifier

    static ScoredInput of(const PredictJob& job, const Path& model, const Progress& progress);
};

/// Reads the input once more. It notes the hash of all its cells in the run's input.json, and adds
/// the metrics to `result` if it has labels.
void concludeScoring(const RunFolder& run, const Path& predictions, Json& result,
                     const Progress& progress);

/// Throws InputError if the input is gone, or if what the model read of it has changed.
ScoredTable readPredictedRows(const RunFolder& run, const Progress& progress);

} // namespace lathe
