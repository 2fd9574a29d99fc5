#pragma once

#include "engine/models/encoder_body.h"

namespace lathe {

/// Transformers' sequence classification head, in fp32, for any EncoderBody.
class ClassificationHead {
public:
    /// It keeps a reference to `config`.
    ClassificationHead(const EncoderConfig& config, const NamedTensors& weights, double dropout);

    HiddenStates input() const
    {
        return m_config.head.poolsMean ? HiddenStates::AllTokens : HiddenStates::FirstTokens;
    }
    std::int64_t outputs() const { return m_output.weight.size(0); }
    /// The logits, as [sequences, outputs].
    at::Tensor operator()(const at::Tensor& hiddenStates, const SequenceLayout& layout) const;

private:
    const EncoderConfig& m_config;
    Affine m_dense;
    Affine m_norm;
    Affine m_output;
    double m_dropout;
};

} // namespace lathe
