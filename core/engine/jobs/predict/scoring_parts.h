#pragma once

#include "engine/runtime.h"
#include "jobs/predict/predict_job.h"
#include "runs/part_runner.h"

namespace lathe {

/// Starts the loop over parts on every rank, and logs whether a resume is exact.
PartRunner startScoring(RunContext& run, const Runtime& runtime);
/// Concatenates the parts into predictions.csv, and writes the result.
void finishScoring(RunContext& run, const Runtime& runtime, const PartRunner& parts,
                   const Json& result);

void predictTextClasses(RunContext& run, const PredictJob& job, const ModelFolder& model);
void predictSentenceVectors(RunContext& run, const PredictJob& job, const ModelFolder& model);

} // namespace lathe
