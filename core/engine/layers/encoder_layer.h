#pragma once

#include "engine/layers/packed_batch.h"
#include "engine/runtime.h"
#include "engine/tensor_files.h"

namespace lathe {

/// One transformer layer over a packed batch.
using EncoderLayer = std::function<at::Tensor(const at::Tensor& tokens, const SequenceLayout&)>;

/// Whether the model's layers use Lathe's fused CPU kernels (fused_ops.h) on that runtime.
/// Otherwise they use LibTorch's operators.
bool hasFusedLayers(const EncoderConfig& config, const Runtime& runtime);

/// The rows that a layer returns. A head that reads only each sequence's first token asks the last
/// layer for no more, which saves most of that layer's work.
enum class HiddenStates { AllTokens, FirstTokens };

/// Builds layer `index`. The layer keeps references to `config` and `runtime`.
EncoderLayer makeEncoderLayer(const EncoderConfig& config, const NamedTensors& weights,
                              std::int64_t index, const Runtime& runtime, double dropout,
                              HiddenStates output);

} // namespace lathe
