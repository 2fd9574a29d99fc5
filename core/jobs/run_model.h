#pragma once

#include "runs/run_folder.h"

namespace lathe {

/// The model that a run uses or has made: its output; before there is one, its best checkpoint,
/// else its newest. Throws InputError when there is none yet.
Path modelFolderOf(const RunFolder& run);

/// The step of the weights in a model's folder; 0 for a model that Lathe did not train.
std::int64_t stepOfModel(const Path& folder);

/// The file in a checkpoint with the predictions of the validation at its step.
inline constexpr const char* checkpointPredictionsFileName = "validation.csv";

/// The predictions of modelFolderOf(). Until the run has finished they are those of the
/// validation, whatever `split` is, and the file may be missing.
Path predictionsOfModel(const RunFolder& run, const std::string& split);

} // namespace lathe
