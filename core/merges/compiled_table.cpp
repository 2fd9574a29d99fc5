#include "merges/compiled_table.h"

#include "kernels/dense.h"
#include "merges/matching.h"
#include "safetensors/arrays.h"

#include <cmath>

namespace lathe {

CompiledTable::CompiledTable(const MergeBase& base, const PairScores& scores,
                             std::vector<float> embedding,
                             const std::function<std::span<const float>(std::size_t)>& rowOf)
    : m_dim(base.config.dim), m_embedding(std::move(embedding)), m_bias(scores.bias)
{
    const float largestBias = *std::ranges::max_element(m_bias);
    std::vector<std::int64_t> keys;
    for (std::size_t pair = 0; pair < base.pairs.size(); ++pair) {
        const float score = scores.hashed[pair] + scores.lowRank[pair];
        if (score + largestBias <= 0)
            continue;
        keys.push_back(base.pairs.keys()[pair]);
        m_scores.push_back(score);
        const std::span<const float> row = rowOf(pair);
        float* copy = &*m_merged.insert(m_merged.end(), row.begin(), row.end());
        if (base.config.residual) {
            for (const TokenId half : {base.pairs.left(pair), base.pairs.right(pair)})
                addValues(copy, &m_embedding[half * m_dim], m_dim);
        }
    }
    m_pairs = PairIndex(std::move(keys), vocabulary());
}

CompiledTable::CompiledTable(const Path& folder, const MergeConfig& config) : m_dim(config.dim)
{
    const SafetensorsFile file(folder / compiledFileName);
    const auto finite = [&](const char* name, const Shape& shape) {
        std::vector<float> values = readArray<float>(file, name, shape);
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
            throw InputError(msg("%1: %2 holds NaN or infinity.", file.path(), name));
        return values;
    };
    std::vector<std::int64_t> keys = readArray<std::int64_t>(file, "compiled_pair_keys", {-1});
    m_embedding = finite("embedding", {config.vocabulary, config.dim});
    m_scores = finite("compiled_pair_scores", {std::ssize(keys)});
    m_merged = finite("merged", {std::ssize(keys), config.dim});
    m_bias = finite("language_bias", {std::ssize(config.languages)});
    try {
        m_pairs = PairIndex(std::move(keys), config.vocabulary);
    } catch (const InputError& error) {
        throw InputError(msg("%1: %2.", file.path(), error.message()));
    }
}

void CompiledTable::write(const Path& folder) const
{
    const auto columns = static_cast<std::int64_t>(m_dim);
    ArrayWriter()
        .add("compiled_pair_keys", m_pairs.keys())
        .add("compiled_pair_scores", m_scores)
        .add("embedding", m_embedding, columns)
        .add("merged", m_merged, columns)
        .add("language_bias", m_bias)
        .write(folder / compiledFileName);
}

TokenIds CompiledTable::merge(const TokenizedSentence& sentence) const
{
    const std::vector<std::int32_t> pairs = m_pairs.pairsOf(sentence.tokens);
    std::vector<float> scores(pairs.size());
    for (std::size_t e = 0; e < pairs.size(); ++e)
        scores[e] = pairs[e] == PairIndex::absent ? forbidden
                                                  : m_scores[pairs[e]] + m_bias[sentence.language];
    const std::vector<std::uint8_t> chosen = bestMatching(scores);
    TokenIds merged;
    merged.reserve(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); i += 1 + chosen[i])
        merged.push_back(chosen[i] != 0 ? vocabulary() + pairs[i] : sentence.tokens[i]);
    return merged;
}

bool CompiledTable::normalisedSum(const TokenIds& tokens, std::span<float> vector) const
{
    std::ranges::fill(vector, 0);
    const TokenId firstMerged = vocabulary();
    for (const TokenId token : tokens)
        addValues(vector.data(),
                  token < firstMerged ? &m_embedding[token * m_dim]
                                      : &m_merged[(token - firstMerged) * m_dim],
                  m_dim);
    const float length = std::sqrt(dotProduct(vector.data(), vector.data(), m_dim));
    if (length > 0)
        scaleValues(vector.data(), 1 / length, m_dim);
    return length > 0;
}

std::size_t CompiledTable::embed(const TokenizedSentence& sentence, std::span<float> vector) const
{
    const TokenIds merged = merge(sentence);
    if (!normalisedSum(merged, vector))
        normalisedSum(sentence.tokens, vector);
    return sentence.tokens.size() - merged.size();
}

} // namespace lathe
