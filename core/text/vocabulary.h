#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace lathe {

using TokenId = std::int32_t;
using TokenIds = std::vector<TokenId>;

/// Pieces of text and their ids.
class Vocabulary {
public:
    /// A piece that is added again takes the later id.
    void add(std::string_view piece, std::int64_t id);
    void reserve(std::size_t pieces);
    std::optional<TokenId> find(std::string_view piece) const;
    /// A piece's id. Throws FormatFault when the piece is missing.
    TokenId require(std::string_view piece) const;

    /// Appends the text's "<0xAB>" pieces if all of them exist, and says whether they did.
    bool appendBytePieces(std::string_view text, TokenIds& ids) const;

    /// Iterates over (piece, id) pairs, in the order in which the pieces were first added.
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }

    /// One more than the highest id.
    TokenId size() const { return m_size; }
    std::size_t longestPiece() const { return m_longestPiece; }

private:
    /// A place in the hash table. A table of nodes takes three times as long to build and to free.
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t entry = 0; ///< one more than an index into m_entries; 0 is a free slot
    };

    /// The index of the slot that has the piece, or of the free one where it belongs.
    std::size_t slotOf(std::string_view piece, std::uint32_t hash) const;

    std::vector<std::pair<std::string, TokenId>> m_entries;
    std::vector<Slot> m_slots; ///< a power of two, and at most half are taken
    TokenId m_size = 0;
    std::size_t m_longestPiece = 0;
};

/// The byte that a piece such as "<0xAB>" stands for.
std::optional<char> byteOfPiece(std::string_view piece);

} // namespace lathe
