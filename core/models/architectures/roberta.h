#pragma once

#include "models/architectures/architecture.h"

namespace lathe {

inline constexpr Architecture robertaArchitecture{
    .modelType = "roberta",
    .classPrefix = "Roberta",
    .defaultVocabulary = 50265,
    .defaultPadding = 1,
    .positionsFollowPadding = true,
    .bodyPrefix = "roberta.",
    .headDense = "classifier.dense",
    .headOutput = "classifier.out_proj",
    .dropoutBeforeHead = true,
};

/// XLM-R computes as RoBERTa does, under the same tensor names.
inline constexpr Architecture xlmRobertaArchitecture = [] {
    Architecture architecture = robertaArchitecture;
    architecture.modelType = "xlm-roberta";
    architecture.classPrefix = "XLMRoberta";
    architecture.defaultVocabulary = 30522;
    return architecture;
}();

} // namespace lathe
