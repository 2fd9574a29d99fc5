#include "text/merge_tree.h"

#include <algorithm>
#include <cmath>

namespace lathe {

MergeTree::MergeTree(const Explanation& explanation)
{
    std::vector<std::size_t> startingAt(explanation.text.size() + 1, none);
    std::vector<std::size_t> endingAt = startingAt;
    // A merge may be ranked before one that makes its input. It is then due when that one is.
    std::vector<double> dueAt;
    for (const Piece& piece : explanation.steps) {
        Node node{piece};
        double due = -1;
        if (!std::isnan(piece.score)) {
            node.left = startingAt[piece.begin];
            node.right = endingAt[piece.end];
            node.level = 1 + std::max(nodes.at(node.left).level, nodes.at(node.right).level);
            due = std::max({piece.score, dueAt[node.left], dueAt[node.right]});
            nodes[node.left].parent = nodes[node.right].parent = nodes.size();
            merges.push_back(nodes.size());
        }
        if (piece.begin < piece.end)
            startingAt[piece.begin] = endingAt[piece.end] = nodes.size();
        nodes.push_back(node);
        dueAt.push_back(due);
    }
    std::ranges::stable_sort(merges, {}, [&](std::size_t node) { return dueAt[node]; });
    for (std::size_t i = 0; i < merges.size(); ++i)
        nodes[merges[i]].step = i + 1;
}

std::vector<std::size_t> MergeTree::tokensAfter(std::size_t steps) const
{
    std::vector<std::size_t> tokens;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].step <= steps &&
            (nodes[i].parent == none || nodes[nodes[i].parent].step > steps))
            tokens.push_back(i);
    }
    std::ranges::stable_sort(tokens, {}, [&](std::size_t node) {
        return std::pair(nodes[node].piece.begin, nodes[node].piece.end);
    });
    return tokens;
}

} // namespace lathe
