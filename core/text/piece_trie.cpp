#include "text/piece_trie.h"

#include <algorithm>

namespace lathe {

PieceTrie::PieceTrie(const Entries& pieces) : m_nodes(1)
{
    // Sorting misses the cache far less with the pieces side by side.
    std::string text;
    for (const auto& entry : pieces)
        text += entry.first;
    Entries sorted = pieces;
    std::size_t start = 0;
    for (auto& [piece, id] : sorted) {
        piece = std::string_view(text).substr(start, piece.size());
        start += piece.size();
    }
    numberLetters(sorted);
    std::ranges::sort(sorted);
    // A node, and the range of sorted pieces that share the `depth` bytes that it stands for.
    struct Branch {
        std::uint32_t node;
        std::size_t first, end, depth;
    };
    std::vector<Branch> children;
    std::vector<std::uint32_t> letters;
    for (std::vector<Branch> open{{0, 0, sorted.size(), 0}}; !open.empty();) {
        const Branch branch = open.back();
        open.pop_back();
        children.clear();
        letters.clear();
        for (std::size_t i = branch.first; i < branch.end; ++i) {
            std::size_t depth = branch.depth;
            if (depth >= sorted[i].first.size()) {
                m_nodes[branch.node].id = sorted[i].second;
            } else if (const std::uint32_t letter = m_letters.at(takeCode(sorted[i].first, depth));
                       letters.empty() || letters.back() != letter) {
                letters.push_back(letter);
                children.push_back({letter, i, i + 1, depth});
            } else {
                children.back().end = i + 1;
            }
        }
        if (children.empty())
            continue;
        const std::uint32_t base = freeBase(letters);
        m_nodes[branch.node].base = base;
        for (Branch child : children) {
            child.node += base;
            m_nodes.resize(std::max<std::size_t>(m_nodes.size(), child.node + 1));
            m_nodes[child.node].parent = branch.node;
            open.push_back(child);
        }
    }
}

/// Small numbers for common letters keep a node's children close together.
void PieceTrie::numberLetters(const Entries& pieces)
{
    for (const auto& [piece, id] : pieces) {
        for (std::size_t at = 0; at < piece.size();) {
            const std::uint32_t code = takeCode(piece, at);
            m_letters.resize(std::max<std::size_t>(m_letters.size(), code + 1));
            ++m_letters[code];
        }
    }
    std::vector<std::uint32_t> codes;
    for (std::uint32_t code = 0; code < m_letters.size(); ++code) {
        if (m_letters[code] > 0)
            codes.push_back(code);
    }
    std::stable_sort(codes.begin(), codes.end(),
                     [&](auto one, auto other) { return m_letters[one] > m_letters[other]; });
    for (std::uint32_t rank = 0; rank < codes.size(); ++rank)
        m_letters[codes[rank]] = rank + 1;
}

std::uint32_t PieceTrie::freeBase(const std::vector<std::uint32_t>& letters)
{
    const auto isFree = [&](std::uint32_t slot) {
        return slot >= m_nodes.size() || m_nodes[slot].parent == unused;
    };
    while (!isFree(m_firstFree))
        ++m_firstFree;
    const std::uint32_t least = *std::ranges::min_element(letters);
    std::uint32_t slot = letters.size() == 1 ? m_firstFree : std::max(m_firstFree, m_firstRoomy);
    while (!std::ranges::all_of(
        letters, [&](std::uint32_t letter) { return isFree(slot + letter - least); }))
        ++slot;
    // The gaps that this passes over are left to single children, so the search stays short.
    constexpr std::uint32_t longestSearch = 256;
    m_firstRoomy = std::max(m_firstRoomy, slot - std::min(slot, longestSearch));
    return slot - least;
}

} // namespace lathe
