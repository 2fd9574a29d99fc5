#pragma once

#include "text/inspector.h"

namespace lathe {

/// The merges of all the words of a BPE text, in one order by rank.
struct MergeTree {
    static constexpr std::size_t none = std::string_view::npos;

    struct Node {
        Piece piece;
        std::size_t step = 0;  ///< from 1; 0 for a first symbol
        std::size_t level = 0; ///< one more than the higher of its halves
        std::size_t left = none;
        std::size_t right = none;
        std::size_t parent = none;
    };

    std::vector<Node> nodes;         ///< each behind its halves
    std::vector<std::size_t> merges; ///< the node of each step

    explicit MergeTree(const Explanation& explanation);

    /// The nodes that are tokens when that many merges are done, in the order of the text.
    std::vector<std::size_t> tokensAfter(std::size_t steps) const;
};

} // namespace lathe
