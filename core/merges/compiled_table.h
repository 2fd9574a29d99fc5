#pragma once

#include "merges/pair_scores.h"

#include <span>

namespace lathe {

inline constexpr const char* compiledFileName = "compiled.safetensors";

/// A trained merge model reduced to lookups: the pairs that can merge, their scores and their
/// embeddings. Threads may share it.
class CompiledTable {
public:
    /// `rowOf` gives the trained row of a pair of `base`.
    CompiledTable(const MergeBase& base, const PairScores& scores, std::vector<float> embedding,
                  const std::function<std::span<const float>(std::size_t pair)>& rowOf);
    /// Throws InputError for a tensor that is missing, misshapen or not finite.
    CompiledTable(const Path& folder, const MergeConfig& config);

    void write(const Path& folder) const;

    std::size_t dim() const { return m_dim; }
    const PairIndex& pairs() const { return m_pairs; }

    /// The sentence's tokens after merging. A merged token's id is the vocabulary size plus its
    /// pair's index in pairs().
    TokenIds merge(const TokenizedSentence& sentence) const;
    /// Writes the normalised mean of the token embeddings after merging into `vector`, or that of
    /// the base tokens if the mean is 0. Returns the number of merges. A sentence without tokens
    /// gets zeros.
    std::size_t embed(const TokenizedSentence& sentence, std::span<float> vector) const;

private:
    TokenId vocabulary() const { return static_cast<TokenId>(m_embedding.size() / m_dim); }
    bool normalisedSum(const TokenIds& tokens, std::span<float> vector) const;

    std::size_t m_dim;
    std::vector<float> m_embedding;
    PairIndex m_pairs;
    std::vector<float> m_scores; ///< without the language's bias
    std::vector<float> m_merged;
    std::vector<float> m_bias;
};

/// A merge model's folder, loaded to embed text.
struct MergeModel {
    MergeBase base;
    CompiledTable table;

    explicit MergeModel(const Path& folder)
        : base(MergeBase::read(folder)), table(folder, base.config)
    {
    }
};

} // namespace lathe
