#include "engine/encoder.h"

#include "base/random.h"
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

std::string sparseWordTable(const EncoderConfig& config, const Runtime& runtime)
{
    return hasFusedLayers(config, runtime)
               ? config.bodyPrefix() + "embeddings.word_embeddings.weight"
               : "";
}

Encoder::Encoder(const EncoderConfig& config, const NamedTensors& weights, const Runtime& runtime,
                 double dropout)
    : m_config(config), m_runtime(runtime), m_dropout(dropout), m_weights(weights)
{
    std::erase_if(m_weights, [&](const auto& entry) {
        return entry.first.starts_with(config.bodyPrefix() + "encoder.");
    });
    for (std::int64_t index = 0; index < config.layers; ++index)
        m_layers.push_back(makeEncoderLayer(config, weights, index, runtime, dropout));
}

at::Tensor Encoder::logits(const std::vector<EncodedPair>& pairs) const
{
    const PackedBatch batch(pairs, m_config, m_runtime.device);
    at::Tensor hidden = embed(batch);
    for (const EncoderLayer& layer : m_layers)
        hidden = layer(hidden, batch.layout);
    if (m_config.family == EncoderConfig::Family::Roberta)
        hidden = applyDropout(hidden, m_dropout);
    hidden = applyDropout(at::tanh(project(m_config.headHidden(), hidden)), m_dropout);
    return project(m_config.headOutput(), hidden).squeeze(1);
}

at::Tensor Encoder::embed(const PackedBatch& batch) const
{
    const auto weight = [&](const char* name) {
        return m_weights.at(m_config.bodyPrefix() + "embeddings." + name);
    };
    const bool roberta = m_config.family == EncoderConfig::Family::Roberta;
    const bool sparse = !sparseWordTable(m_config, m_runtime).empty();
    const at::Tensor sum =
        at::embedding(weight("word_embeddings.weight"), batch.ids, m_config.padding, false, sparse)
            .add_(at::embedding(weight("token_type_embeddings.weight"), batch.segments))
            .add_(at::embedding(weight("position_embeddings.weight"), batch.positions,
                                roberta ? m_config.padding : -1));
    return applyDropout(at::layer_norm(sum, {m_config.width}, weight("LayerNorm.weight"),
                                       weight("LayerNorm.bias"), m_config.normEpsilon),
                        m_dropout);
}

at::Tensor Encoder::project(const std::string& name, const at::Tensor& values) const
{
    return at::linear(values, m_weights.at(name + ".weight"), m_weights.at(name + ".bias"));
}

} // namespace lathe
