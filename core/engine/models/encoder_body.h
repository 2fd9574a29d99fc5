#pragma once

#include "engine/layers/encoder_layer.h"
#include "engine/layers/stored_rows.h"
#include "models/architectures/model_folder.h"

namespace lathe {

/// Loads a one-logit classifier's weights in fp32, under Transformers' names. Head weights that the
/// folder lacks are initialised from `seed`.
NamedTensors loadEncoderWeights(const ModelFolder& folder, at::Device device, std::int64_t seed);

/// The weights that an Encoder is built from.
struct EncoderWeights {
    NamedTensors tensors;
    std::shared_ptr<StoredRows> embeddingTable; ///< null when the table is in `tensors`

    /// Loads a model with a trained head for inference. On a CPU the embedding table is read lazily
    /// from `folder`, which must outlive the weights.
    static EncoderWeights forScoring(const ModelFolder& folder, at::Device device);
};

/// The name of the embedding table if it gets a sparse gradient on that device, else "".
std::string sparseEmbeddingTable(const EncoderConfig& config, const Runtime& runtime);

/// BERT or RoBERTa with a one-logit head. It holds copies of the weights in the runtime's
/// precision, so build a new one after they change. Residual sums, layer norms and the head stay in
/// fp32.
class Encoder {
public:
    /// With One, each layer's weights are converted just before it runs and freed afterwards, which
    /// saves memory. With Many, all are converted once.
    enum class Batches { One, Many };

    Encoder(const EncoderConfig& config, EncoderWeights weights, const Runtime& runtime,
            double dropout, Batches batches = Batches::Many);

    const Runtime& runtime() const { return m_runtime; }

    /// One logit for each pair. Pairs of equal length should be adjacent, for speed. Thread-safe
    /// when gradients and dropout are off.
    at::Tensor logits(const std::vector<EncodedPair>& pairs) const;

private:
    at::Tensor embed(const PackedBatch& batch) const;
    at::Tensor project(const std::string& name, const at::Tensor& values) const;

    const EncoderConfig& m_config;
    const Runtime& m_runtime;
    double m_dropout;
    EncoderWeights m_weights; ///< the embeddings and the head; m_layers hold the rest
    std::vector<EncoderLayer> m_layers;
};

} // namespace lathe
