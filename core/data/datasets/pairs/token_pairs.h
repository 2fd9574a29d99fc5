#pragma once

#include "data/datasets/pairs/pair_reader.h"
#include "text/tokenizer.h"

#include <array>

namespace lathe {

/// How a pair is prepared, and truncated if it exceeds the maximum sequence length.
struct Truncation {
    std::size_t maxLength = 0;
    /// The records' fields, whose longest values are cut first. With none, the longer record is cut
    /// from its end.
    std::vector<std::string> fields;
    bool joinsCodes = false; ///< see withJoinedCodes()

    std::string prepared(std::string_view record) const;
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

/// The tokens of a pair's two records, which can be joined in either order.
struct TokenPair {
    TokenIds left;
    TokenIds right;
};

/// Turns pairs of texts into a model's input. The tokenizer must outlive it.
class PairTokenizer {
public:
    PairTokenizer(const Tokenizer& tokenizer, Truncation truncation)
        : m_tokenizer(tokenizer), m_truncation(std::move(truncation))
    {
    }

    /// Tokenizes the pairs on that many threads. Equal texts of nearby pairs are tokenized once.
    std::vector<TokenPair> tokenize(std::span<const TextPair> pairs, int threads) const;
    EncodedPair join(const TokenPair& pair, bool swapped = false) const;
    /// tokenize(), then join().
    std::vector<EncodedPair> encode(std::span<const TextPair> pairs, int threads = 1) const;
    bool truncates(const TextPair& pair) const;

private:
    bool isTooLong(const TokenPair& whole) const;
    TokenPair shortened(const TextPair& pair, TokenPair whole) const;

    const Tokenizer& m_tokenizer;
    Truncation m_truncation;
};

} // namespace lathe
