#include "engine/models/encoder_body.h"

#include "engine/layers/checkpointing.h"
#include "engine/layers/dropout.h"

namespace lathe {
namespace {

NamedTensors takeWithPrefix(NamedTensors& tensors, const std::string& prefix)
{
    NamedTensors taken;
    for (auto next = tensors.lower_bound(prefix);
         next != tensors.end() && next->first.starts_with(prefix);)
        taken.insert(tensors.extract(next++));
    return taken;
}

} // namespace

std::string sparseEmbeddingTable(const EncoderConfig& config, const Runtime& runtime)
{
    return hasFusedLayers(config, runtime) ? config.embeddingTable() : "";
}

EncoderBody::EncoderBody(const EncoderConfig& config, EncoderWeights weights,
                         const Runtime& runtime, double dropout, HiddenStates output,
                         Batches batches)
    : m_config(config), m_runtime(runtime), m_dropout(dropout), m_weights(std::move(weights))
{
    // A page fault costs more than filling the page. So each layer frees its source weights once it
    // has converted them, and the next layer's copies reuse that memory.
    for (std::int64_t index = 0; index < config.layers; ++index) {
        const HiddenStates rows = index + 1 == config.layers ? output : HiddenStates::AllTokens;
        const auto make = [&config, &runtime, index, dropout, rows,
                           own = takeWithPrefix(m_weights.tensors, config.layerPrefix(index))] {
            return makeEncoderLayer(config, own, index, runtime, dropout, rows);
        };
        if (batches == Batches::Many)
            m_layers.push_back(make());
        else if (batches == Batches::Checkpointed)
            m_layers.emplace_back([make](const at::Tensor& tokens, const SequenceLayout& layout) {
                return checkpointed(
                    [make, layout](const at::Tensor& input) { return make()(input, layout); },
                    tokens);
            });
        else
            m_layers.emplace_back([make](const at::Tensor& tokens, const SequenceLayout& layout) {
                return make()(tokens, layout);
            });
    }
}

at::Tensor EncoderBody::operator()(const PackedBatch& batch) const
{
    at::Tensor hidden = embed(batch);
    for (const EncoderLayer& layer : m_layers)
        hidden = layer(hidden, batch.layout);
    return hidden;
}

at::Tensor EncoderBody::embed(const PackedBatch& batch) const
{
    const auto weight = [&](const char* name) {
        return m_weights.tensors.at(m_config.bodyPrefix() + "embeddings." + name);
    };
    const bool sparse = !sparseEmbeddingTable(m_config, m_runtime).empty();
    const at::Tensor words = m_weights.embeddingTable
                                 ? m_weights.embeddingTable->select(batch.ids)
                                 : at::embedding(weight("word_embeddings.weight"), batch.ids,
                                                 m_config.padding, false, sparse);
    const at::Tensor sum =
        words.add_(at::embedding(weight("token_type_embeddings.weight"), batch.segments))
            .add_(at::embedding(weight("position_embeddings.weight"), batch.positions,
                                m_config.architecture.positionsFollowPadding ? m_config.padding
                                                                             : -1));
    return applyDropout(at::layer_norm(sum, {m_config.hiddenSize}, weight("LayerNorm.weight"),
                                       weight("LayerNorm.bias"), m_config.normEpsilon),
                        m_dropout);
}

} // namespace lathe
