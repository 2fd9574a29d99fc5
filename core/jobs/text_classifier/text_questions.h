#pragma once

#include "jobs/classifier/classifier_questions.h"

// A text classifier's run answers the classifier's questions.
namespace lathe {

/// These two need only the run's model, so they also serve a run that predicts with one.
RowForm textFormWithoutSamples(const ReadRowForm& question, const RunQuestionContext& context);
RowAnswer classifyTypedText(const TryRow& row, const RunQuestionContext& context);

RunAnswerers textClassifierAnswerers();
EvaluatedRows evaluatedTexts(const RunFolder& run, const std::string& split);

} // namespace lathe
