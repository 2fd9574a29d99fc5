#pragma once

#include "data/datasets/texts/text_reader.h"
#include "jobs/predict/predict_job.h"

// The input of a predict job whose model is a text classifier or a sentence encoder.
namespace lathe {

/// The columns to classify: data.text, else the columns that the model was trained on, else the
/// file's own column of text.
TextColumns columnsToClassify(const PredictJob& job, const ModelSidecar& sidecar,
                              const Progress& progress);
std::unique_ptr<TextReader> openTextsToClassify(const PredictJob& job, const Path& model,
                                                const Progress& progress);

void prepareTextClassification(PredictJob& job, ModelFolder model, PreparedJob& prepared,
                               const Progress& progress);
void prepareSentenceEmbedding(PredictJob& job, const ModelFolder& model, PreparedJob& prepared,
                              const Progress& progress);

} // namespace lathe
