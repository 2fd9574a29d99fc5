#pragma once

#include "text/vocabulary.h"

namespace lathe {

/// The length in bytes of the UTF-8 character that starts a non-empty text.
inline std::size_t leadLength(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text[0]);
    return std::min<std::size_t>(text.size(), lead < 0xC0   ? 1
                                              : lead < 0xE0 ? 2
                                              : lead < 0xF0 ? 3
                                                            : 4);
}

/// Finds every piece that is a prefix of a text, in one step for each character. It is a
/// double-array trie: a node's children lie at its base plus their letters, and each names its
/// parent.
class PieceTrie {
public:
    using Entries = std::vector<std::pair<std::string_view, TokenId>>;

    explicit PieceTrie(const Entries& pieces = {});

    /// Calls `visit(length, id)` for each prefix of `text` that is also a prefix of a piece, the
    /// shortest first. The id is -1 unless the prefix is a whole piece.
    template <typename Visitor>
    void forEachPrefix(std::string_view text, Visitor&& visit) const
    {
        std::uint32_t node = 0;
        for (std::size_t length = 0; length < text.size();) {
            const std::uint32_t code = takeCode(text, length);
            const std::uint32_t child =
                m_nodes[node].base + (code < m_letters.size() ? m_letters[code] : 0);
            if (child >= m_nodes.size() || m_nodes[child].parent != node)
                return;
            visit(length, m_nodes[node = child].id);
        }
    }

private:
    static constexpr std::uint32_t unused = ~0U;

    struct Node {
        std::uint32_t base = 0; ///< may have wrapped around
        std::uint32_t parent = unused;
        TokenId id = -1;
    };

    /// Decodes the UTF-8 character at `at`, and advances `at` past it.
    static std::uint32_t takeCode(std::string_view text, std::size_t& at)
    {
        std::uint32_t code = static_cast<unsigned char>(text[at]);
        if (code < 0x80) {
            ++at;
            return code;
        }
        const std::size_t length = leadLength(text.substr(at));
        code &= 0x7FU >> length;
        for (const std::size_t end = at++ + length; at < end; ++at)
            code = code << 6 | (text[at] & 0x3FU);
        return code;
    }

    void numberLetters(const Entries& pieces);
    std::uint32_t freeBase(const std::vector<std::uint32_t>& letters);

    std::vector<std::uint32_t> m_letters; ///< by code point, from 1 for the commonest; 0 for none
    std::vector<Node> m_nodes;
    std::uint32_t m_firstFree = 1;
    std::uint32_t m_firstRoomy = 1; ///< where the search for several children starts
};

} // namespace lathe
