#include "engine/encoder.h"

#include "base/random.h"
#include "engine/attention.h"
#include "engine/dropout.h"
#include "jobs/step_plan.h"

#include <ATen/CPUGeneratorImpl.h>

namespace lathe {

NamedTensors loadEncoderWeights(const ModelFolder& folder, at::Device device, std::int64_t seed)
{
    const at::Generator generator = at::detail::createCPUGenerator(Random{seed, DrawHead}.next());
    NamedTensors weights;
    for (const WeightSlot& slot : classifierWeights(folder.config())) {
        const ModelFolder::Stored* stored = folder.find(slot.name);
        const at::Tensor weight =
            stored != nullptr ? readTensor(folder.weightFiles()[stored->file], stored->tensor)
            : slot.name.ends_with(".bias") ? at::zeros(slot.shape)
                                           : at::empty(slot.shape).normal_(0, 0.02, generator);
        weights[slot.name] = weight.to(device);
    }
    return weights;
}

Encoder::Encoder(const EncoderConfig& config, const NamedTensors& weights, const Runtime& runtime,
                 double dropout)
    : m_config(config), m_runtime(runtime), m_dropout(dropout)
{
    const auto exact = [&](const std::string& name) {
        return Affine{weights.at(name + ".weight"), weights.at(name + ".bias")};
    };
    const auto rounded = [&](const std::string& name) {
        const Affine affine = exact(name);
        return Affine{affine.weight.to(runtime.precision), affine.bias.to(runtime.precision)};
    };
    const std::string embeddings = config.bodyPrefix() + "embeddings.";
    m_words = weights.at(embeddings + "word_embeddings.weight");
    m_positions = weights.at(embeddings + "position_embeddings.weight");
    m_segments = weights.at(embeddings + "token_type_embeddings.weight");
    m_embeddingNorm = exact(embeddings + "LayerNorm");
    for (std::int64_t i = 0; i < config.layers; ++i) {
        const std::string layer = config.bodyPrefix() + "encoder.layer." + std::to_string(i) + ".";
        const Affine key = rounded(layer + "attention.self.key");
        const Affine value = rounded(layer + "attention.self.value");
        m_layers.push_back({rounded(layer + "attention.self.query"),
                            {at::cat({key.weight, value.weight}), at::cat({key.bias, value.bias})},
                            rounded(layer + "attention.output.dense"),
                            exact(layer + "attention.output.LayerNorm"),
                            rounded(layer + "intermediate.dense"),
                            rounded(layer + "output.dense"),
                            exact(layer + "output.LayerNorm")});
    }
    m_headHidden = exact(config.headHidden());
    m_headOutput = exact(config.headOutput());
}

at::Tensor Encoder::logits(const std::vector<EncodedPair>& pairs) const
{
    const PackedBatch batch(pairs, m_config, m_runtime.device);
    at::Tensor hidden = embed(batch);
    // The head reads the first token alone, so the last layer works out no other.
    for (const Layer& layer : m_layers)
        hidden = transform(layer, hidden, batch.layout, &layer == &m_layers.back());
    if (m_config.family == EncoderConfig::Family::Roberta)
        hidden = drop(hidden);
    return project(m_headOutput, drop(at::tanh(project(m_headHidden, hidden)))).squeeze(1);
}

at::Tensor Encoder::embed(const PackedBatch& batch) const
{
    const bool roberta = m_config.family == EncoderConfig::Family::Roberta;
    return drop(normalize(m_embeddingNorm, at::embedding(m_words, batch.ids, m_config.padding) +
                                               at::embedding(m_segments, batch.segments) +
                                               at::embedding(m_positions, batch.positions,
                                                             roberta ? m_config.padding : -1)));
}

at::Tensor Encoder::transform(const Layer& layer, const at::Tensor& tokens,
                              const SequenceLayout& layout, bool firstOnly) const
{
    const at::ScalarType precision = m_runtime.precision;
    const at::Tensor all = tokens.to(precision);
    at::Tensor hidden = firstOnly ? tokens.index_select(0, layout.bounds.slice(0, 0, -1)) : tokens;
    const at::Tensor context = attend(project(layer.query, firstOnly ? hidden.to(precision) : all),
                                      project(layer.keyValue, all), layout,
                                      {m_config.heads, m_dropout, m_runtime.flashAttention});
    hidden = normalize(layer.attentionNorm, hidden + drop(project(layer.mix, context)));
    const at::Tensor inner = activate(project(layer.expand, hidden.to(precision)));
    return normalize(layer.outputNorm, hidden + drop(project(layer.contract, inner)));
}

at::Tensor Encoder::activate(const at::Tensor& values) const
{
    using enum EncoderConfig::Activation;
    if (m_config.activation == Relu)
        return at::relu(values);
    return at::gelu(values, m_config.activation == GeluTanh ? "tanh" : "none");
}

at::Tensor Encoder::normalize(const Affine& norm, const at::Tensor& values) const
{
    return at::layer_norm(values, {m_config.width}, norm.weight, norm.bias, m_config.normEpsilon);
}

at::Tensor Encoder::drop(const at::Tensor& values) const
{
    return applyDropout(values, m_dropout);
}

at::Tensor Encoder::project(const Affine& affine, const at::Tensor& values)
{
    return at::linear(values, affine.weight, affine.bias);
}

} // namespace lathe
