#pragma once

#include "engine/layers/encoder_layer.h"

namespace lathe {

/// Transformers' sequence classification head with one label, in fp32, for any EncoderBody.
class LogitHead {
public:
    static constexpr HiddenStates input = HiddenStates::FirstTokens;

    LogitHead(const Architecture& architecture, const NamedTensors& weights, double dropout);

    /// One logit for each sequence.
    at::Tensor operator()(const at::Tensor& firstTokens) const;

private:
    struct Linear {
        Linear(const NamedTensors& weights, const std::string& name)
            : weight(weights.at(name + ".weight")), bias(weights.at(name + ".bias"))
        {
        }
        at::Tensor operator()(const at::Tensor& values) const
        {
            return at::linear(values, weight, bias);
        }

        at::Tensor weight;
        at::Tensor bias;
    };

    Linear m_dense;
    Linear m_output;
    double m_dropout;
    bool m_dropsInput;
};

} // namespace lathe
