#pragma once

#include "text/vocabulary.h"

namespace lathe {

/// A sorted set of token pairs, each stored as the key left * vocabulary + right. A pair is
/// identified by its index among the keys.
class PairIndex {
public:
    static constexpr std::int32_t absent = -1;

    PairIndex() = default;
    /// Throws InputError unless the keys are strictly ascending and within the vocabulary. Its
    /// message is a clause, to which the caller adds the file's name.
    PairIndex(std::vector<std::int64_t> keys, TokenId vocabulary);

    const std::vector<std::int64_t>& keys() const { return m_keys; }
    std::size_t size() const { return m_keys.size(); }
    TokenId left(std::size_t pair) const
    {
        return static_cast<TokenId>(m_keys[pair] / m_vocabulary);
    }
    TokenId right(std::size_t pair) const
    {
        return static_cast<TokenId>(m_keys[pair] % m_vocabulary);
    }

    /// For each token, the pair that it forms with the next, or `absent`. Throws Error for an id
    /// beyond the vocabulary, whose key would be another pair's.
    std::vector<std::int32_t> pairsOf(const TokenIds& tokens) const;

private:
    std::size_t slotOf(std::int64_t key) const;

    std::vector<std::int64_t> m_keys;
    std::vector<std::int32_t> m_slots{absent}; ///< an open-addressing hash table of pair indices
    std::int64_t m_vocabulary = 1;
};

/// The hash bucket that holds a pair's score and merged embedding.
std::int64_t bucketOf(TokenId left, TokenId right, std::int64_t buckets);

} // namespace lathe
