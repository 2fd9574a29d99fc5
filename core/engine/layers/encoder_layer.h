#pragma once

#include "engine/layers/affine.h"
#include "engine/layers/packed_batch.h"
#include "engine/runtime.h"

namespace lathe {

/// One transformer layer over a packed batch. `relative` has the row of RelativePositions for each
/// offset of AttentionPositions, or is undefined for an architecture without them.
using EncoderLayer = std::function<at::Tensor(const at::Tensor& tokens, const at::Tensor& relative,
                                              const SequenceLayout&)>;

/// Whether the model's layers use Lathe's fused CPU kernels on that runtime. Otherwise they use
/// LibTorch's operators.
bool hasFusedLayers(const EncoderConfig& config, const Runtime& runtime);

/// What one layer is built from. The layer keeps references to `config`, `layer` and `runtime`.
struct LayerParts {
    const EncoderConfig& config;
    const LayerConfig& layer;
    const NamedTensors& weights;
    const Runtime& runtime;
    double dropout;
    /// Whether it may return only each sequence's first token, which saves most of its work.
    bool firstTokensOnly;

    Affine of(const Module& module) const { return Affine::of(weights, module, layer.prefix); }
};

EncoderLayer makeEncoderLayer(const LayerParts& parts);

// The two values of LayerConfig::Kind.
EncoderLayer makePostNormLayer(const LayerParts& parts);
EncoderLayer makePreNormLayer(const LayerParts& parts);

} // namespace lathe
