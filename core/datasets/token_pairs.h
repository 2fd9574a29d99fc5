#pragma once

#include "datasets/pair_reader.h"
#include "text/tokenizer.h"

namespace lathe {

/// Pairs that were tokenised once, and can be joined in either order.
class TokenPairs {
public:
    TokenPairs(const Tokenizer& tokenizer, std::size_t maxLength)
        : m_tokenizer(&tokenizer), m_maxLength(maxLength)
    {
    }

    void add(const TextPair& pair);
    /// Copies a row of another set that has the same tokenizer and length.
    void add(const TokenPairs& other, std::size_t row);

    std::size_t size() const { return m_labels.size(); }
    const std::vector<bool>& labels() const { return m_labels; }

    EncodedPair joined(std::size_t row, bool swapped = false) const;
    /// The length of joined(row).
    std::size_t length(std::size_t row) const { return std::min(m_maxLength, wholeLength(row)); }
    bool isTruncated(std::size_t row) const { return wholeLength(row) > m_maxLength; }

private:
    void addSides(std::span<const TokenId> left, std::span<const TokenId> right, bool label);
    std::span<const TokenId> side(std::size_t index) const;
    std::size_t wholeLength(std::size_t row) const;

    const Tokenizer* m_tokenizer;
    std::size_t m_maxLength;
    TokenIds m_ids;
    std::vector<std::size_t> m_starts{0}; ///< of each side in m_ids, and the end
    std::vector<bool> m_labels;
};

} // namespace lathe
