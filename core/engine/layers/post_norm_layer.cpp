#include "engine/layers/cpu_attention.h"
#include "engine/layers/dropout.h"
#include "engine/layers/encoder_layer.h"
#include "engine/layers/fused_ops.h"
#include "engine/layers/projection.h"

namespace lathe {
namespace {

/// The modules as one, with zeros for any that the layer lacks. Their weights are rounded to the
/// runtime's precision first, which halves what is copied.
Affine sideBySide(const LayerParts& parts, const std::vector<Module>& modules)
{
    const at::ScalarType type =
        parts.runtime.precision == at::kChar ? at::kFloat : parts.runtime.precision;
    const Affine shape = parts.of(parts.layer.query);
    std::vector<at::Tensor> weights;
    std::vector<at::Tensor> biases;
    for (const Module& module : modules) {
        const Affine own = module
                               ? parts.of(module)
                               : Affine{at::zeros_like(shape.weight), at::zeros_like(shape.bias)};
        weights.push_back(own.weight.to(type));
        biases.push_back(own.bias);
    }
    return {at::cat(weights), at::cat(biases)};
}

/// Makes a layer's AttentionOptions for a batch.
class RelativeAttention {
public:
    explicit RelativeAttention(const LayerParts& parts)
        : m_options{parts.config.heads, parts.dropout, parts.runtime.flashAttention,
                    parts.layer.scoreTerms}
    {
        if (parts.config.relative.kind != RelativePositions::Kind::Embeddings)
            return;
        m_affine = sideBySide(parts, {parts.layer.relativeQuery, parts.layer.relativeKey});
        if (hasFusedLayers(parts.config, parts.runtime))
            m_projection.emplace(m_affine.weight, parts.runtime.precision);
    }

    AttentionOptions optionsFor(const at::Tensor& relative) const
    {
        AttentionOptions options = m_options;
        if (m_affine.weight.defined()) {
            const at::Tensor rows = applyDropout(relative, options.dropout);
            options.positions.embeddings =
                (m_projection ? (*m_projection)(rows) : Affine{m_affine.weight}.project(rows)) +
                m_affine.bias;
        } else if (relative.defined()) {
            options.positions.biases = relative.t().contiguous();
        }
        return options;
    }

private:
    AttentionOptions m_options;
    Affine m_affine; ///< of the relative position embeddings
    std::optional<Projection> m_projection;
};

class PlainLayer {
public:
    explicit PlainLayer(const LayerParts& parts)
        : m_config(parts.config), m_precision(parts.runtime.precision), m_dropout(parts.dropout),
          m_mixDropout(parts.layer.dropsAttentionOutput ? parts.dropout : 0),
          m_firstTokensOnly(parts.firstTokensOnly), m_attention(parts),
          m_query(parts.of(parts.layer.query).in(m_precision)),
          m_keyValue(sideBySide(parts, {parts.layer.key, parts.layer.value}).in(m_precision)),
          m_mix(parts.of(parts.layer.mix).in(m_precision)),
          m_attentionNorm(parts.of(parts.layer.attentionNorm)),
          m_expand(parts.of(parts.layer.expand).in(m_precision)),
          m_contract(parts.of(parts.layer.contract).in(m_precision)),
          m_outputNorm(parts.of(parts.layer.feedForwardNorm))
    {
    }

    at::Tensor operator()(const at::Tensor& tokens, const at::Tensor& relative,
                          const SequenceLayout& layout) const
    {
        const at::Tensor all = tokens.to(m_precision);
        at::Tensor hidden = m_firstTokensOnly ? layout.firstRows(tokens) : tokens;
        const at::Tensor context =
            attend(m_query.project(m_firstTokensOnly ? hidden : all), m_keyValue.project(all),
                   layout, m_attention.optionsFor(relative));
        hidden = m_attentionNorm.normalize(
            hidden + applyDropout(m_mix.project(context), m_mixDropout), m_config.normEpsilon);
        const at::Tensor wide = activated(m_expand.project(hidden), m_config.activation);
        return m_outputNorm.normalize(hidden + applyDropout(m_contract.project(wide), m_dropout),
                                      m_config.normEpsilon);
    }

private:
    const EncoderConfig& m_config;
    at::ScalarType m_precision;
    double m_dropout;
    double m_mixDropout;
    bool m_firstTokensOnly;
    RelativeAttention m_attention;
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
    FusedLayer(const LayerParts& parts, const Affine& inputs)
        : m_attention(parts), m_inputs(inputs.weight, parts.runtime.precision),
          m_inputBias(inputs.bias),
          m_mix(parts.of(parts.layer.mix).weight, parts.runtime.precision),
          m_attentionNorm(normAfter(parts, parts.layer.mix, parts.layer.attentionNorm)),
          m_expand(parts.of(parts.layer.expand).weight, parts.runtime.precision),
          m_expandBias(parts.of(parts.layer.expand).bias),
          m_contract(parts.of(parts.layer.contract).weight, parts.runtime.precision),
          m_outputNorm(normAfter(parts, parts.layer.contract, parts.layer.feedForwardNorm))
    {
        if (!parts.layer.dropsAttentionOutput)
            m_attentionNorm.dropout = 0;
        if (!parts.firstTokensOnly)
            return;
        const Affine query = parts.of(parts.layer.query);
        m_firstQuery.emplace(query.weight, parts.runtime.precision);
        m_inputBias = at::cat({query.bias, m_inputBias});
    }

    at::Tensor operator()(const at::Tensor& tokens, const at::Tensor& relative,
                          const SequenceLayout& layout) const
    {
        at::Tensor hidden = m_firstQuery ? layout.firstRows(tokens) : tokens;
        const at::Tensor queries = m_firstQuery ? (*m_firstQuery)(hidden) : at::Tensor();
        const at::Tensor context = attendOnCpu(m_inputs(tokens), queries, m_inputBias, layout,
                                               m_attention.optionsFor(relative));
        hidden = addAndNormalize(m_mix(context), hidden, m_attentionNorm);
        return addAndNormalize(m_contract(biasedGelu(m_expand(hidden), m_expandBias)), hidden,
                               m_outputNorm);
    }

private:
    static ResidualNorm normAfter(const LayerParts& parts, const Module& linear, const Module& norm)
    {
        return {parts.of(linear).bias, parts.of(norm).weight, parts.of(norm).bias,
                parts.config.normEpsilon, parts.dropout};
    }

    RelativeAttention m_attention;
    std::optional<Projection> m_firstQuery;
    Projection m_inputs; ///< the queries too, unless m_firstQuery has them
    at::Tensor m_inputBias;
    Projection m_mix;
    ResidualNorm m_attentionNorm;
    Projection m_expand;
    at::Tensor m_expandBias;
    Projection m_contract;
    ResidualNorm m_outputNorm;
};

} // namespace

EncoderLayer makePostNormLayer(const LayerParts& parts)
{
    if (!hasFusedLayers(parts.config, parts.runtime))
        return PlainLayer(parts);
    std::vector<Module> inputs{parts.layer.key, parts.layer.value};
    if (!parts.firstTokensOnly)
        inputs.insert(inputs.begin(), parts.layer.query);
    return FusedLayer(parts, sideBySide(parts, inputs));
}

} // namespace lathe
