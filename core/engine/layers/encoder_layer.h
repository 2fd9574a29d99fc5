#pragma once

#include "engine/layers/packed_batch.h"
#include "engine/runtime.h"
#include "engine/tensor_files.h"

namespace lathe {

/// One transformer layer over a packed batch. It returns a row for each token, except that the last
/// layer returns one for each sequence, since the head reads only the first token.
using EncoderLayer = std::function<at::Tensor(const at::Tensor& tokens, const SequenceLayout&)>;

/// Whether the model's layers use Lathe's fused CPU kernels (fused_ops.h) on that runtime.
/// Otherwise they use LibTorch's operators.
bool hasFusedLayers(const EncoderConfig& config, const Runtime& runtime);

/// Builds layer `index`. The layer keeps references to `config` and `runtime`.
EncoderLayer makeEncoderLayer(const EncoderConfig& config, const NamedTensors& weights,
                              std::int64_t index, const Runtime& runtime, double dropout);

} // namespace lathe
