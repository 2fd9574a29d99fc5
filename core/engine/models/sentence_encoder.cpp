#include "engine/models/sentence_encoder.h"

#include "data/datasets/texts/text_tokens.h"
#include "engine/models/batched_inference.h"
#include "text/unicode.h"

namespace lathe {
namespace {

at::Tensor pooledTokens(SentenceModules::Pooling pooling, const at::Tensor& tokens,
                        const SequenceLayout& layout)
{
    using enum SentenceModules::Pooling;
    switch (pooling) {
    case First:
        return layout.firstRows(tokens);
    case Last:
        return tokens.index_select(0, layout.bounds.slice(0, 1) - 1);
    case Max:
        return layout.reducedRows(tokens, "max");
    case MeanRootLength:
        return layout.reducedRows(tokens, "sum") / layout.bounds.diff().unsqueeze(1).sqrt();
    case WeightedMean: {
        const at::Tensor weights = (layout.placeOfEachToken() + 1).unsqueeze(1).to(at::kFloat);
        return layout.reducedRows(tokens * weights, "sum") / layout.reducedRows(weights, "sum");
    }
    default:
        return layout.reducedRows(tokens, "mean");
    }
}

Affine denseLayerOf(const SentenceModules::Step& step, at::Device device)
{
    if (step.weights.empty())
        return {};
    const SafetensorsFile file(step.weights);
    NamedTensors tensors;
    for (const TensorInfo& tensor : file.tensors())
        tensors[tensor.name] = readTensor(file, tensor).to(device);
    return Affine::of(tensors, {"linear", step.hasBias});
}

} // namespace

SentenceEncoder::SentenceEncoder(const ModelFolder& model, const Tokenizer& tokenizer,
                                 const Runtime& runtime)
    : m_tokenizer(tokenizer), m_modules(SentenceModules::read(model.path(), model.config())),
      m_readsFirstOnly(m_modules.poolings == std::vector{SentenceModules::Pooling::First}),
      m_body(model.config(), EncoderWeights::forScoring(model, runtime.device), runtime, 0,
             m_readsFirstOnly ? HiddenStates::FirstTokens : HiddenStates::AllTokens,
             EncoderBody::Batches::Many)
{
    for (const SentenceModules::Step& step : m_modules.steps)
        m_layers.push_back(denseLayerOf(step, runtime.device));
}

at::Tensor SentenceEncoder::vectorsOf(std::span<const EncodedPair> inputs) const
{
    const PackedBatch batch(inputs, m_body.config(), m_body.runtime().device);
    const at::Tensor hidden = m_body(batch);
    std::vector<at::Tensor> parts;
    parts.reserve(m_modules.poolings.size());
    for (const SentenceModules::Pooling pooling : m_modules.poolings)
        parts.push_back(m_readsFirstOnly ? hidden : pooledTokens(pooling, hidden, batch.layout));
    at::Tensor vectors = at::cat(parts, 1);
    for (std::size_t i = 0; i < m_layers.size(); ++i) {
        vectors = m_layers[i].weight.defined()
                      ? m_layers[i].project(vectors)
                      : vectors / vectors.norm(2, 1, true).clamp_min(1e-12);
        if (const auto activation = m_modules.steps[i].activation)
            vectors = activated(vectors, *activation);
    }
    return vectors.narrow(1, 0, dimensions());
}

at::Tensor SentenceEncoder::embed(const std::vector<std::string_view>& texts, std::size_t maxLength,
                                  const Progress& progress) const
{
    std::vector<std::string> prompted;
    for (const std::string_view text : texts) {
        std::string& whole = prompted.emplace_back(m_modules.prompt).append(text);
        if (m_modules.lowersCase)
            whole = toLowerCase(whole);
    }
    const Runtime& runtime = m_body.runtime();
    return inferInBatches({[this](auto batch) { return vectorsOf(batch); }, dimensions(),
                           runtime.device, runtime.evalBatch},
                          encodeTexts(m_tokenizer, prompted, maxLength, runtime.threads), progress,
                          runtime.ranks);
}

} // namespace lathe
