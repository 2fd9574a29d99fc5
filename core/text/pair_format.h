#pragma once

#include "text/vocabulary.h"

#include <span>

namespace lathe {

/// A pair of texts as one sequence of token ids, with the special tokens.
struct EncodedPair {
    TokenIds ids;
    std::size_t firstSegment = 0; ///< this many tokens have type 0, and the rest type 1
};

/// The special tokens around and between two texts.
struct PairFormat {
    TokenIds before;
    TokenIds between;
    TokenIds after;
    bool secondSegment = false; ///< whether the tokens after `between` have type 1

    static PairFormat bert(TokenId cls, TokenId sep) { return {{cls}, {sep}, {sep}, true}; }
    static PairFormat roberta(TokenId cls, TokenId sep) { return {{cls}, {sep, sep}, {sep}}; }

    std::size_t specialTokens() const { return before.size() + between.size() + after.size(); }

    /// Joins two texts' ids into at most `maxLength` tokens, truncating the longer side first.
    EncodedPair join(std::span<const TokenId> left, std::span<const TokenId> right,
                     std::size_t maxLength) const;
};

/// How many tokens each side keeps when `room` is left for both.
std::pair<std::size_t, std::size_t> longestFirst(std::size_t left, std::size_t right,
                                                 std::size_t room);

} // namespace lathe
