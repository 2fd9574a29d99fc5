#pragma once

#include "base/files.h"

#include <optional>

namespace lathe {

/// The kinds of model folder. The last two are Hugging Face encoders with a head of classes, and
/// with sentence-transformers' pooling. Encoder is any other, with or without a one-logit head.
enum class KindOfModel { Encoder, Classifier, Merges, TextClassifier, SentenceEncoder };

inline bool isTransformer(KindOfModel kind)
{
    return kind != KindOfModel::Classifier && kind != KindOfModel::Merges;
}

/// What a folder declares itself to be: by config.json's model_type, or failing that by its
/// sidecar's job. Any other path counts as Encoder, whose reader then says what is wrong with it.
KindOfModel kindOfModel(const Path& folder);

/// The name of the job that trains that kind, as sidecars store it; "" if there is none.
std::string jobThatTrains(KindOfModel kind);
/// The inverse of jobThatTrains(). Nothing for a job that trains no model, such as a tokenizer's.
std::optional<KindOfModel> kindTrainedBy(const std::string& job);

/// The model_type in the config.json of a classifier.
inline constexpr const char* classifierModelType = "lathe-classifier";

} // namespace lathe
