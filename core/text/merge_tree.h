#pragma once

#include "text/inspector.h"

namespace lathe {

/// The merges of all the words of a BPE text, in one order by rank.
struct MergeTree {
    static constexpr std::size_t none = std::string_view::npos;

    struct Node {
        Piece piece;
        std::size_t step = 0;  ///< the merge that made it, from 1; 0 for an initial symbol
        std::size_t level = 0; ///< one more than the higher of its children's levels
        std::size_t left = none;
        std::size_t right = none;
        std::size_t parent = none;
    };

    std::vector<Node> nodes;         ///< each comes after its two children
    std::vector<std::size_t> merges; ///< the node of each step

    explicit MergeTree(const Explanation& explanation);

    /// The nodes that are tokens after `steps` merges, in the order of the text.
    std::vector<std::size_t> tokensAfter(std::size_t steps) const;
};

} // namespace lathe
