#pragma once

#include "models/architectures/architecture.h"

namespace lathe {

/// BERT, and the models that share its layout, such as MiniLM. Its pooler is the head's dense
/// layer.
inline constexpr Architecture bertArchitecture{
    .modelType = "bert",
    .classPrefix = "Bert",
    .defaultVocabulary = 30522,
    .defaultPadding = 0,
    .positionsFollowPadding = false,
    .bodyPrefix = "bert.",
    .headDense = "bert.pooler.dense",
    .headOutput = "classifier",
    .dropoutBeforeHead = false,
};

} // namespace lathe
