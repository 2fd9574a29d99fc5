#include "engine/models/encoder.h"

#include "base/random.h"
#include "engine/layers/dropout.h"
#include "jobs/step_plan.h"

#include <ATen/CPUGeneratorImpl.h>

namespace lathe {
namespace {

NamedTensors loadAllBut(const std::string& leftOut, const ModelFolder& folder, at::Device device,
                        std::int64_t seed)
{
    const at::Generator generator = at::detail::createCPUGenerator(Random{seed, DrawHead}.next());
    NamedTensors weights;
    for (const WeightSlot& slot : classifierWeights(folder.config())) {
        if (slot.name == leftOut)
            continue;
        const ModelFolder::Stored* stored = folder.find(slot.name);
        const at::Tensor weight =
            stored != nullptr ? readTensor(folder.weightFiles()[stored->file], stored->tensor)
            : slot.name.ends_with(".bias") ? at::zeros(slot.shape)
                                           : at::empty(slot.shape).normal_(0, 0.02, generator);
        weights[slot.name] = weight.to(device);
    }
    return weights;
}

NamedTensors takeWithPrefix(NamedTensors& tensors, const std::string& prefix)
{
    NamedTensors taken;
    for (auto next = tensors.lower_bound(prefix);
         next != tensors.end() && next->first.starts_with(prefix);)
        taken.insert(tensors.extract(next++));
    return taken;
}

} // namespace

NamedTensors loadEncoderWeights(const ModelFolder& folder, at::Device device, std::int64_t seed)
{
    return loadAllBut("", folder, device, seed);
}

EncoderWeights EncoderWeights::forScoring(const ModelFolder& folder, at::Device device)
{
    if (!device.is_cpu())
        return {loadEncoderWeights(folder, device, 0)};
    const std::string name = folder.config().embeddingTable();
    const ModelFolder::Stored& table = *folder.find(name);
    return {loadAllBut(name, folder, device, 0),
            std::make_shared<StoredRows>(folder.weightFiles()[table.file], table.tensor)};
}

std::string sparseEmbeddingTable(const EncoderConfig& config, const Runtime& runtime)
{
    return hasFusedLayers(config, runtime) ? config.embeddingTable() : "";
}

Encoder::Encoder(const EncoderConfig& config, EncoderWeights weights, const Runtime& runtime,
                 double dropout, Batches batches)
    : m_config(config), m_runtime(runtime), m_dropout(dropout), m_weights(std::move(weights))
{
    // A page fault costs more than filling the page. So each layer frees its source weights once it
    // has converted them, and the next layer's copies reuse that memory.
    for (std::int64_t index = 0; index < config.layers; ++index) {
        const auto make = [&config, &runtime, index, dropout,
                           own = takeWithPrefix(m_weights.tensors, config.layerPrefix(index))] {
            return makeEncoderLayer(config, own, index, runtime, dropout);
        };
        if (batches == Batches::Many)
            m_layers.push_back(make());
        else
            m_layers.emplace_back([make](const at::Tensor& tokens, const SequenceLayout& layout) {
                return make()(tokens, layout);
            });
    }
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
        return m_weights.tensors.at(m_config.bodyPrefix() + "embeddings." + name);
    };
    const bool roberta = m_config.family == EncoderConfig::Family::Roberta;
    const bool sparse = !sparseEmbeddingTable(m_config, m_runtime).empty();
    const at::Tensor words = m_weights.embeddingTable
                                 ? m_weights.embeddingTable->select(batch.ids)
                                 : at::embedding(weight("word_embeddings.weight"), batch.ids,
                                                 m_config.padding, false, sparse);
    const at::Tensor sum =
        words.add_(at::embedding(weight("token_type_embeddings.weight"), batch.segments))
            .add_(at::embedding(weight("position_embeddings.weight"), batch.positions,
                                roberta ? m_config.padding : -1));
    return applyDropout(at::layer_norm(sum, {m_config.width}, weight("LayerNorm.weight"),
                                       weight("LayerNorm.bias"), m_config.normEpsilon),
                        m_dropout);
}

at::Tensor Encoder::project(const std::string& name, const at::Tensor& values) const
{
    return at::linear(values, m_weights.tensors.at(name + ".weight"),
                      m_weights.tensors.at(name + ".bias"));
}

} // namespace lathe
