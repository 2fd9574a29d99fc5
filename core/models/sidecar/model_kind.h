#pragma once

#include "base/files.h"

#include <optional>

namespace lathe {

/// The kinds of model folder. Encoder is a Hugging Face encoder, with or without a trained head.
enum class KindOfModel { Encoder, Classifier, Merges };

/// What a folder declares itself to be: by config.json's model_type, or failing that by its
/// sidecar's job. Any other path counts as Encoder, whose reader then says what is wrong with it.
KindOfModel kindOfModel(const Path& folder);

/// The name of the job that trains that kind, as sidecars store it.
std::string jobThatTrains(KindOfModel kind);
/// The inverse of jobThatTrains(). Nothing for a job that trains no model, such as a tokenizer's.
std::optional<KindOfModel> kindTrainedBy(const std::string& job);

/// The model_type in the config.json of a classifier.
inline constexpr const char* classifierModelType = "lathe-classifier";

} // namespace lathe
