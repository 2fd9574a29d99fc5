#pragma once

#include "data/datasets/trained_inputs.h"
#include "options/job.h"

namespace lathe {

/// The file in a training run's folder with the keys of the inputs that the run and its ancestors
/// train on. It is not part of the model, so an export reveals nothing about single rows.
inline constexpr const char* trainedInputsFileName = "trained_inputs.bin";
/// The file beside start/ in a fork's folder with the keys of the inputs its ancestors trained on.
inline constexpr const char* inheritedInputsFileName = "inherited_inputs.bin";

/// The inputs that the job's starting weights were trained on in Lathe, which must stay out of any
/// validation or test split that Lathe draws. The weights are those of training.start_from, else of
/// a model.source that is a folder. Empty for any other model, and under DataRules::Version1.
///
/// When nothing records those inputs, as for an exported model, a job that `drawsASplit` gets an
/// InputError that offers training.unseen_data as its choice. The result is the same at every call
/// during a run, so a trainer may call this again.
TrainedInputs inheritedInputs(const Job& job, bool drawsASplit, const Progress& progress);

/// Stores the keys of a job's training rows and of its inherited inputs in `prepared`, for the
/// launcher to write. The inherited inputs also go into the fingerprint.
void recordTrainedInputs(PreparedJob& prepared, std::vector<std::uint64_t> trainingKeys,
                         TrainedInputs inherited);

/// The error for a split that cannot be held out, because the starting weights were trained on too
/// many rows of `file`. `key` is "data.validation" or "data.test".
InputError nothingUnseen(const Path& file, const std::string& key);

} // namespace lathe
