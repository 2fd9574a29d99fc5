#pragma once

#include "merges/pair_scores.h"

#include <span>

namespace lathe {

inline constexpr const char* compiledFileName = "compiled.safetensors";

/// A trained model reduced to lookups: the pairs that can be chosen, their scores and their rows.
/// Threads may share it.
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

    /// A merged token's id is the size of the vocabulary plus its pair's place.
    TokenIds merge(const TokenizedSentence& sentence) const;
    /// Writes the normalised mean of the merged tokens' rows, or of the base tokens' if that is 0,
    /// and gives the number of merges. A sentence without tokens gets zeros.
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

/// What embeds text, from a model folder.
struct MergeModel {
    MergeBase base;
    CompiledTable table;

    explicit MergeModel(const Path& folder)
        : base(MergeBase::read(folder)), table(folder, base.config)
    {
    }
};

} // namespace lathe
