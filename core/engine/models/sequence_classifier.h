#pragma once

#include "engine/models/classification_head.h"
#include "models/sidecar/model_sidecar.h"

namespace lathe {

/// An encoder's body with its classification head: a cross-encoder, or a text classifier. Build a
/// new one after the weights change.
class SequenceClassifier {
public:
    SequenceClassifier(const EncoderConfig& config, EncoderWeights weights, const Runtime& runtime,
                       double dropout, EncoderBody::Batches batches = EncoderBody::Batches::Many)
        : m_head(config, weights.tensors, dropout),
          m_body(config, std::move(weights), runtime, dropout, m_head.input(), batches)
    {
    }

    const EncoderConfig& config() const { return m_body.config(); }
    const Runtime& runtime() const { return m_body.runtime(); }
    /// [inputs, outputs]. Inputs of equal length should be adjacent, for speed. Thread-safe when
    /// gradients and dropout are off.
    at::Tensor logits(std::span<const EncodedPair> inputs) const;
    /// The logits of any number of inputs, by inferInBatches().
    at::Tensor logitsInBatches(const std::vector<EncodedPair>& inputs, std::int64_t batchSize,
                               const Progress& progress, const Ranks& ranks = {}) const;

private:
    ClassificationHead m_head; ///< first, since the body takes the weights over
    EncoderBody m_body;
};

/// Turns the probes of a model's sidecar into its inputs, and may fill in their texts.
using ProbeEncoder = std::vector<EncodedPair> (*)(Probes&, const ModelSidecar&, const Tokenizer&,
                                                  std::size_t maxLength);

/// Runs a model's probes, in fp32 on the runtime's device.
Probes probeEncoder(const ModelSidecar& sidecar, const Tokenizer& tokenizer, ProbeEncoder encode,
                    const EncoderConfig& config, const EncoderWeights& weights, Runtime runtime);

/// Loads a trained model. With `verify`, it throws unless the model answers its sidecar's probes.
SequenceClassifier loadForScoring(const ModelFolder& model, const Tokenizer& tokenizer,
                                  ProbeEncoder encode, const Runtime& runtime, bool verify);

} // namespace lathe
