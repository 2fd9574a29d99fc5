#include "text/piece_trie.h"

#include <algorithm>

namespace lathe {
namespace {

/// The pieces in byte order, as views of `text`, which gets them side by side. Comparing their
/// first eight bytes as one number, and reading them in order afterwards, avoids most cache misses.
PieceTrie::Entries sortedPieces(const PieceTrie::Entries& pieces, std::string& text)
{
    std::vector<std::pair<std::uint64_t, std::uint32_t>> order(pieces.size());
    std::size_t bytes = 0;
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
        std::uint64_t start = 0;
        pieces[i].first.copy(reinterpret_cast<char*>(&start), sizeof start);
        order[i] = {__builtin_bswap64(start), i};
        bytes += pieces[i].first.size();
    }
    std::ranges::sort(order, [&](const auto& one, const auto& other) {
        return one.first != other.first ? one.first < other.first
                                        : pieces[one.second] < pieces[other.second];
    });
    text.reserve(bytes);
    PieceTrie::Entries sorted;
    sorted.reserve(pieces.size());
    for (const auto& [start, index] : order) {
        const auto& [piece, id] = pieces[index];
        text += piece;
        sorted.emplace_back(std::string_view(text).substr(text.size() - piece.size()), id);
    }
    return sorted;
}

} // namespace

PieceTrie::PieceTrie(const Entries& pieces) : m_nodes(1)
{
    std::string text;
    const Entries sorted = sortedPieces(pieces, text);
    numberLetters(sorted);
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
            if (child.node >= m_nodes.size())
                m_nodes.resize(child.node + 1);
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
            if (code >= m_letters.size())
                m_letters.resize(code + 1);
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
