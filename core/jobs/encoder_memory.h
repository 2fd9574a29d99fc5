#pragma once

#include "models/architectures/model_folder.h"
#include "options/memory_plan.h"

namespace lathe {

/// The lengths of a training split's sequences after truncation, in tokens.
struct SequenceLengths {
    double mean = 0;
    double deviation = 0;
    double longest = 0;
};

/// Estimates the memory for fine-tuning an encoder, by counting the tensors that the engine keeps.
/// `./bench memory_estimate` compares it with measured peaks.
MemoryEstimate encoderMemory(const ModelFolder& model, const SequenceLengths& lengths,
                             std::int64_t batchSize, bool freezesEmbeddings, bool averagesWeights);

} // namespace lathe
