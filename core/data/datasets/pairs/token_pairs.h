#pragma once

#include "data/datasets/pairs/pair_reader.h"
#include "text/tokenizer.h"

#include <array>

namespace lathe {

/// How a pair that exceeds the maximum sequence length is truncated.
struct Truncation {
    std::size_t maxLength = 0;
    /// The records' fields, whose longest values are cut first. With none, the longer record is cut
    /// from its end.
    std::vector<std::string> fields;
};

/// The tokens of one record, and which of them the model reads.
struct CutRecord {
    TokenIds ids;
    std::vector<bool> kept;

    TokenIds keptIds() const;
};

/// Truncates all field values of both records to the greatest common length at which the pair fits,
/// but to no less than one token. Any remaining excess comes off the end of the longer record. The
/// exported script, scripts/pairs.py, does the same.
std::array<CutRecord, 2> cutPair(const Tokenizer& tokenizer, const TextPair& pair,
                                 const Truncation& truncation);

/// Pairs that were tokenised once, and can be joined in either order.
class TokenPairs {
public:
    TokenPairs(const Tokenizer& tokenizer, std::size_t maxLength,
               std::vector<std::string> fields = {})
        : m_tokenizer(&tokenizer), m_truncation{maxLength, std::move(fields)}
    {
    }

    void add(const TextPair& pair);
    /// Copies a row of another set that has the same tokenizer and truncation.
    void add(const TokenPairs& other, std::size_t row);

    std::size_t size() const { return m_labels.size(); }
    const std::vector<bool>& labels() const { return m_labels; }

    EncodedPair joined(std::size_t row, bool swapped = false) const;
    /// The length of joined(row).
    std::size_t length(std::size_t row) const;
    bool isTruncated(std::size_t row) const { return m_truncated[row]; }

private:
    void addSides(std::span<const TokenId> left, std::span<const TokenId> right);
    std::span<const TokenId> side(std::size_t index) const;

    const Tokenizer* m_tokenizer;
    Truncation m_truncation;
    TokenIds m_ids;
    std::vector<std::size_t> m_starts{0}; ///< each side's offset in m_ids, then the end
    std::vector<bool> m_labels;
    std::vector<bool> m_truncated;
};

} // namespace lathe
