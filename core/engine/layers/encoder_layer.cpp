#include "engine/layers/encoder_layer.h"
#include "engine/layers/attention.h"
#include "engine/layers/dropout.h"
#include "engine/layers/fused_ops.h"
#include "engine/layers/projection.h"
#include "kernels/row_math.h"

namespace lathe {
namespace {

/// The weights and settings from which one encoder layer is built.
struct LayerParts {
    const EncoderConfig& config;
    const NamedTensors& weights;
    std::string prefix;
    const Runtime& runtime;
    double dropout;
    bool firstTokensOnly;

    at::Tensor weight(const std::string& name) const
    {
        return weights.at(prefix + name + ".weight");
    }
    at::Tensor bias(const std::string& name) const { return weights.at(prefix + name + ".bias"); }

    /// Concatenates the query, key and value parameters, skipping the first `first` of them. `kind`
    /// is ".weight" or ".bias". They are rounded to `type` first, which halves what is copied.
    at::Tensor joined(std::size_t first, const char* kind, at::ScalarType type = at::kFloat) const
    {
        std::vector<at::Tensor> parts;
        const std::array names{"query", "key", "value"};
        for (const char* name : std::span(names).subspan(first))
            parts.push_back(weights.at(prefix + "attention.self." + name + kind)
                                .to(type == at::kChar ? at::kFloat : type));
        return at::cat(parts);
    }
};

at::Tensor firstTokens(const at::Tensor& tokens, const SequenceLayout& layout)
{
    return tokens.index_select(0, layout.bounds.slice(0, 0, -1));
}

class PlainLayer {
public:
    explicit PlainLayer(const LayerParts& parts)
        : m_config(parts.config), m_runtime(parts.runtime), m_dropout(parts.dropout),
          m_firstTokensOnly(parts.firstTokensOnly),
          m_query(rounded(exact(parts, "attention.self.query"))),
          m_keyValue(rounded(
              {parts.joined(1, ".weight", parts.runtime.precision), parts.joined(1, ".bias")})),
          m_mix(rounded(exact(parts, "attention.output.dense"))),
          m_attentionNorm(exact(parts, "attention.output.LayerNorm")),
          m_expand(rounded(exact(parts, "intermediate.dense"))),
          m_contract(rounded(exact(parts, "output.dense"))),
          m_outputNorm(exact(parts, "output.LayerNorm"))
    {
    }

    at::Tensor operator()(const at::Tensor& tokens, const SequenceLayout& layout) const
    {
        const at::Tensor all = tokens.to(m_runtime.precision);
        at::Tensor hidden = m_firstTokensOnly ? firstTokens(tokens, layout) : tokens;
        const at::Tensor context =
            attend(project(m_query, m_firstTokensOnly ? hidden : all), project(m_keyValue, all),
                   layout, {m_config.heads, m_dropout, m_runtime.flashAttention});
        hidden = addAndNorm(m_attentionNorm, hidden, project(m_mix, context));
        return addAndNorm(m_outputNorm, hidden,
                          project(m_contract, activate(project(m_expand, hidden))));
    }

private:
    struct Affine {
        at::Tensor weight;
        at::Tensor bias;
    };

    static Affine exact(const LayerParts& parts, const std::string& name)
    {
        return {parts.weight(name), parts.bias(name)};
    }

    Affine rounded(const Affine& affine) const
    {
        return {affine.weight.to(m_runtime.precision), affine.bias.to(m_runtime.precision)};
    }

    at::Tensor project(const Affine& affine, const at::Tensor& values) const
    {
        return at::linear(values.to(m_runtime.precision), affine.weight, affine.bias);
    }

    at::Tensor activate(const at::Tensor& values) const
    {
        using enum EncoderConfig::Activation;
        if (m_config.activation == Relu)
            return at::relu(values);
        return at::gelu(values, m_config.activation == GeluTanh ? "tanh" : "none");
    }

    at::Tensor addAndNorm(const Affine& norm, const at::Tensor& residual,
                          const at::Tensor& values) const
    {
        return at::layer_norm(residual + applyDropout(values, m_dropout), {m_config.hiddenSize},
                              norm.weight, norm.bias, m_config.normEpsilon);
    }

    const EncoderConfig& m_config;
    const Runtime& m_runtime;
    double m_dropout;
    bool m_firstTokensOnly;
    Affine m_query;
    Affine m_keyValue;
    Affine m_mix;
    Affine m_attentionNorm;
    Affine m_expand;
    Affine m_contract;
    Affine m_outputNorm;
};

class FusedLayer {
public:
    explicit FusedLayer(const LayerParts& parts)
        : m_heads(parts.config.heads), m_dropout(parts.dropout),
          m_inputs(parts.joined(parts.firstTokensOnly ? 1 : 0, ".weight", parts.runtime.precision),
                   parts.runtime.precision),
          m_inputBias(parts.joined(0, ".bias")),
          m_mix(parts.weight("attention.output.dense"), parts.runtime.precision),
          m_attentionNorm(normAfter(parts, "attention.output.")),
          m_expand(parts.weight("intermediate.dense"), parts.runtime.precision),
          m_expandBias(parts.bias("intermediate.dense")),
          m_contract(parts.weight("output.dense"), parts.runtime.precision),
          m_outputNorm(normAfter(parts, "output."))
    {
        if (parts.firstTokensOnly)
            m_firstQuery.emplace(parts.weight("attention.self.query"), parts.runtime.precision);
    }

    at::Tensor operator()(const at::Tensor& tokens, const SequenceLayout& layout) const
    {
        at::Tensor hidden = m_firstQuery ? firstTokens(tokens, layout) : tokens;
        const auto queries = m_firstQuery ? std::optional((*m_firstQuery)(hidden)) : std::nullopt;
        const at::Tensor context =
            attendOnCpu(m_inputs(tokens), queries, m_inputBias, layout, m_heads, m_dropout);
        hidden = addAndNormalize(m_mix(context), hidden, m_attentionNorm);
        return addAndNormalize(m_contract(biasedGelu(m_expand(hidden), m_expandBias)), hidden,
                               m_outputNorm);
    }

private:
    static ResidualNorm normAfter(const LayerParts& parts, const std::string& block)
    {
        return {parts.bias(block + "dense"), parts.weight(block + "LayerNorm"),
                parts.bias(block + "LayerNorm"), parts.config.normEpsilon, parts.dropout};
    }

    std::int64_t m_heads;
    double m_dropout;
    std::optional<Projection> m_firstQuery;
    Projection m_inputs;
    at::Tensor m_inputBias;
    Projection m_mix;
    ResidualNorm m_attentionNorm;
    Projection m_expand;
    at::Tensor m_expandBias;
    Projection m_contract;
    ResidualNorm m_outputNorm;
};

} // namespace

bool hasFusedLayers(const EncoderConfig& config, const Runtime& runtime)
{
    return runtime.device.is_cpu() && runtime.precision != at::kHalf &&
           config.activation == EncoderConfig::Activation::Gelu &&
           config.hiddenSize % RowMath::lanes == 0 && config.intermediateSize % RowMath::lanes == 0;
}

EncoderLayer makeEncoderLayer(const EncoderConfig& config, const NamedTensors& weights,
                              std::int64_t index, const Runtime& runtime, double dropout,
                              HiddenStates output)
{
    const LayerParts parts{config,  weights, config.layerPrefix(index),
                           runtime, dropout, output == HiddenStates::FirstTokens};
    if (hasFusedLayers(config, runtime))
        return FusedLayer(parts);
    if (runtime.precision == at::kChar)
        throw Error(msg("int8 needs a model with GELU, whose hidden and intermediate sizes are "
                        "multiples of 16. Set compute.precision to auto."));
    return PlainLayer(parts);
}

} // namespace lathe
