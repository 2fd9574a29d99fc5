#pragma once

#include "engine/models/encoder_body.h"
#include "engine/models/logit_head.h"

namespace lathe {

/// An encoder's body with the one-logit head. Build a new one after the weights change.
class CrossEncoder {
public:
    CrossEncoder(const EncoderConfig& config, EncoderWeights weights, const Runtime& runtime,
                 double dropout, EncoderBody::Batches batches = EncoderBody::Batches::Many)
        : m_head(config.architecture, weights.tensors, dropout),
          m_body(config, std::move(weights), runtime, dropout, LogitHead::input, batches)
    {
    }

    const EncoderConfig& config() const { return m_body.config(); }
    const Runtime& runtime() const { return m_body.runtime(); }
    /// One logit for each pair. Pairs of equal length should be adjacent, for speed. Thread-safe
    /// when gradients and dropout are off.
    at::Tensor logits(std::span<const EncodedPair> pairs) const
    {
        return m_head(m_body(PackedBatch(pairs, m_body.config(), runtime().device)));
    }

private:
    LogitHead m_head; ///< first, since the body takes the weights over
    EncoderBody m_body;
};

} // namespace lathe
