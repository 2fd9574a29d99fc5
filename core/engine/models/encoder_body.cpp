#include "engine/models/encoder_body.h"

#include "engine/device_copy.h"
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
    return hasFusedLayers(config, runtime) ? config.embeddings.words : "";
}

EncoderBody::EncoderBody(const EncoderConfig& config, EncoderWeights weights,
                         const Runtime& runtime, double dropout, HiddenStates output,
                         Batches batches)
    : m_config(config), m_runtime(runtime), m_dropout(dropout), m_output(output),
      m_weights(std::move(weights))
{
    // A page fault costs more than filling the page. So each layer frees its source weights once it
    // has converted them, and the next layer's copies reuse that memory.
    for (const LayerConfig& layer : config.layers) {
        const bool feedsConvolution = config.convolution.filters && m_layers.empty();
        const bool firstOnly = output == HiddenStates::FirstTokens &&
                               &layer == &config.layers.back() && !feedsConvolution;
        const auto make = [&config, &runtime, &layer, dropout, firstOnly,
                           own = takeWithPrefix(m_weights.tensors, layer.prefix)] {
            return makeEncoderLayer({config, layer, own, runtime, dropout, firstOnly});
        };
        if (batches == Batches::Many) {
            m_layers.push_back(make());
            continue;
        }
        m_layers.emplace_back([make, batches](const at::Tensor& tokens, const at::Tensor& relative,
                                              const SequenceLayout& layout) {
            const auto run = [make, layout](const at::Tensor& input, const at::Tensor& shared) {
                return make()(input, shared, layout);
            };
            return batches == Batches::One ? run(tokens, relative)
                                           : checkpointed(run, tokens, relative);
        });
    }
}

at::Tensor EncoderBody::operator()(const PackedBatch& batch) const
{
    const SequenceLayout& layout = batch.layout;
    at::Tensor hidden = embed(batch);
    const at::Tensor relative = relativeRows(layout);
    for (const EncoderLayer& layer : m_layers) {
        const at::Tensor input = std::exchange(hidden, layer(hidden, relative, layout));
        if (m_config.convolution.filters && &layer == m_layers.data())
            hidden = addConvolution(input, hidden, layout);
    }
    if (m_output == HiddenStates::FirstTokens && hidden.size(0) != layout.sequences())
        hidden = layout.firstRows(hidden);
    return normalized(m_config.finalNorm, hidden);
}

at::Tensor EncoderBody::normalized(const Module& norm, const at::Tensor& values) const
{
    return Affine::of(m_weights.tensors, norm).normalize(values, m_config.normEpsilon);
}

at::Tensor EncoderBody::embed(const PackedBatch& batch) const
{
    const EmbeddingConfig& tables = m_config.embeddings;
    const NamedTensors& weights = m_weights.tensors;
    const bool sparse = !sparseEmbeddingTable(m_config, m_runtime).empty();
    const at::Tensor sum =
        m_weights.embeddingTable
            ? m_weights.embeddingTable->select(batch.ids)
            : at::embedding(weights.at(tables.words), batch.ids, m_config.padding, false, sparse);
    if (!tables.segments.empty())
        sum.add_(at::embedding(weights.at(tables.segments), batch.segments));
    if (!tables.positions.empty())
        sum.add_(at::embedding(weights.at(tables.positions), batch.positions,
                               tables.positionsFollowPadding ? m_config.padding : -1));
    return applyDropout(normalized(tables.norm, sum), m_dropout);
}

at::Tensor EncoderBody::relativeRows(const SequenceLayout& layout) const
{
    const RelativePositions& relative = m_config.relative;
    if (relative.kind == RelativePositions::Kind::None)
        return {};
    std::vector<std::int64_t> rows;
    for (std::int64_t offset = 1 - layout.longest; offset < layout.longest; ++offset)
        rows.push_back(relative.rowOf(offset));
    return normalized(relative.norm, at::embedding(m_weights.tensors.at(relative.table),
                                                   sendTo(m_runtime.device, at::tensor(rows))));
}

at::Tensor EncoderBody::addConvolution(const at::Tensor& embedded, const at::Tensor& hidden,
                                       const SequenceLayout& layout) const
{
    const ConvolutionConfig& convolution = m_config.convolution;
    const Affine filters = Affine::of(m_weights.tensors, convolution.filters);
    // Rows of zeros between the sequences keep the kernel from reading across them.
    const std::int64_t gap = convolution.kernelSize / 2;
    const at::Tensor sequence = layout.sequenceOfEachToken();
    const at::Tensor places = at::arange(layout.tokens, sequence.options()) + sequence * gap;
    const at::Tensor spaced =
        at::zeros({layout.tokens + layout.sequences() * gap, m_config.hiddenSize}, hidden.options())
            .index_copy(0, places, embedded);
    const at::Tensor filtered =
        at::conv1d(spaced.t(), filters.weight, filters.bias, 1, gap, 1, convolution.groups)
            .t()
            .index_select(0, places);
    return normalized(convolution.norm, hidden + activated(applyDropout(filtered, m_dropout),
                                                           convolution.activation));
}

} // namespace lathe
