#pragma once

#include "engine/runtime.h"
#include "text/pair_format.h"

namespace lathe {

/// A model that gives `outputs` numbers for each input of a batch, on `device`.
struct BatchedModel {
    std::function<at::Tensor(std::span<const EncodedPair>)> run;
    std::int64_t outputs = 1;
    at::Device device = at::kCPU;
    std::int64_t batchSize = 1;
};

/// The outputs for every input, as [inputs, outputs] in fp32 on the CPU. Equal inputs are run once.
/// The longest go first, and a batch that does not fit in memory is halved. Batches go to the ranks
/// round-robin, and every rank gets all the outputs. Throws Error for one that is not finite.
at::Tensor inferInBatches(const BatchedModel& model, const std::vector<EncodedPair>& inputs,
                          const Progress& progress, const Ranks& ranks);

} // namespace lathe
