#include "engine/layers/cpu_attention.h"
#include "engine/layers/dropout.h"
#include "engine/layers/encoder_layer.h"
#include "engine/layers/fused_ops.h"
#include "engine/layers/projection.h"

namespace lathe {
namespace {

/// A linear layer, which in a fused layer is a Projection.
class LinearLayer {
public:
    LinearLayer(const LayerParts& parts, const Module& module) : m_affine(parts.of(module))
    {
        if (hasFusedLayers(parts.config, parts.runtime))
            m_projection.emplace(std::exchange(m_affine.weight, {}), parts.runtime.precision);
        else
            m_affine = m_affine.in(parts.runtime.precision);
    }

    at::Tensor operator()(const at::Tensor& values) const
    {
        if (!m_projection)
            return m_affine.project(values);
        const at::Tensor product = (*m_projection)(values);
        return m_affine.bias.defined() ? product + m_affine.bias : product;
    }

private:
    Affine m_affine;
    std::optional<Projection> m_projection;
};

class PreNormLayer {
public:
    explicit PreNormLayer(const LayerParts& parts)
        : m_config(parts.config), m_layer(parts.layer),
          m_isFused(hasFusedLayers(parts.config, parts.runtime)),
          m_attention{parts.config.heads, parts.dropout, parts.runtime.flashAttention},
          m_attentionNorm(parts.of(m_layer.attentionNorm)), m_inputs(parts, m_layer.query),
          m_mix(parts, m_layer.mix), m_feedForwardNorm(parts.of(m_layer.feedForwardNorm)),
          m_expand(parts, m_layer.expand), m_contract(parts, m_layer.contract)
    {
    }

    at::Tensor operator()(const at::Tensor& tokens, const at::Tensor&,
                          const SequenceLayout& layout) const
    {
        const double epsilon = m_config.normEpsilon;
        const double dropout = m_attention.dropout;
        const at::Tensor context =
            attendTo(m_inputs(m_attentionNorm.normalize(tokens, epsilon)), layout);
        const at::Tensor hidden = tokens + applyDropout(m_mix(context), dropout);
        const at::Tensor wide = m_expand(m_feedForwardNorm.normalize(hidden, epsilon));
        return hidden + m_contract(applyDropout(gated(wide), dropout));
    }

private:
    at::Tensor attendTo(const at::Tensor& projections, const SequenceLayout& layout) const
    {
        const std::int64_t hiddenSize = m_config.hiddenSize;
        AttentionOptions options = m_attention;
        options.positions.biases = windowBiases(m_layer.window, options.heads, layout);
        options.positions.rotations =
            rotationsFor(m_layer.rotaryBase, hiddenSize / options.heads, layout);
        if (m_isFused)
            return attendOnCpu(projections, {}, at::zeros({3 * hiddenSize}), layout, options);
        const auto parts = projections.split_with_sizes({hiddenSize, 2 * hiddenSize}, 1);
        return attend(parts[0], parts[1], layout, options);
    }

    at::Tensor gated(const at::Tensor& wide) const
    {
        if (m_isFused)
            return gatedGelu(wide);
        const auto halves = wide.chunk(2, 1);
        return activated(halves[0], m_config.activation) * halves[1];
    }

    const EncoderConfig& m_config;
    const LayerConfig& m_layer;
    bool m_isFused;
    AttentionOptions m_attention;
    Affine m_attentionNorm;
    LinearLayer m_inputs;
    LinearLayer m_mix;
    Affine m_feedForwardNorm;
    LinearLayer m_expand;
    LinearLayer m_contract;
};

} // namespace

EncoderLayer makePreNormLayer(const LayerParts& parts)
{
    return PreNormLayer(parts);
}

} // namespace lathe
