#pragma once

#include "engine/layers/encoder_layer.h"
#include "engine/models/encoder_weights.h"

namespace lathe {

/// The name of the embedding table if it gets a sparse gradient on that device, else "".
std::string sparseEmbeddingTable(const EncoderConfig& config, const Runtime& runtime);

/// The rows that a body returns. For a head that reads only each sequence's first token, the last
/// layer computes no more.
enum class HiddenStates { AllTokens, FirstTokens };

/// The embeddings and layers of any encoder architecture: token ids in, hidden states out. It holds
/// copies of the weights in the runtime's precision, so build a new one after they change. Residual
/// sums and layer norms stay in fp32.
class EncoderBody {
public:
    /// With One, each layer's weights are converted just before it runs and freed afterwards, which
    /// saves memory. With Many, all are converted once. Checkpointed is One with gradient
    /// checkpointing: the backward pass runs each layer again.
    enum class Batches { One, Many, Checkpointed };

    /// `output` is what the head reads. The body keeps references to `config` and `runtime`.
    EncoderBody(const EncoderConfig& config, EncoderWeights weights, const Runtime& runtime,
                double dropout, HiddenStates output, Batches batches);

    const EncoderConfig& config() const { return m_config; }
    const Runtime& runtime() const { return m_runtime; }
    /// [tokens or sequences, hidden size]. Thread-safe when gradients and dropout are off.
    at::Tensor operator()(const PackedBatch& batch) const;

private:
    at::Tensor embed(const PackedBatch& batch) const;
    /// The rows of RelativePositions for the batch's offsets; undefined if there is no such table.
    at::Tensor relativeRows(const SequenceLayout& layout) const;
    at::Tensor addConvolution(const at::Tensor& embedded, const at::Tensor& hidden,
                              const SequenceLayout& layout) const;
    at::Tensor normalized(const Module& norm, const at::Tensor& values) const;

    const EncoderConfig& m_config;
    const Runtime& m_runtime;
    double m_dropout;
    HiddenStates m_output;
    EncoderWeights m_weights; ///< without those of the layers, which m_layers hold
    std::vector<EncoderLayer> m_layers;
};

} // namespace lathe
