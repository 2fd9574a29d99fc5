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
    void reserve(std::size_t pieces) { m_ids.reserve(pieces); }
    std::optional<TokenId> find(std::string_view piece) const;
    /// A piece's id. Throws FormatFault when the piece is missing.
    TokenId require(std::string_view piece) const;

    /// Appends the text's "<0xAB>" pieces if all of them exist, and says whether they did.
    bool appendBytePieces(std::string_view text, TokenIds& ids) const;

    /// Iterates over (piece, id) pairs, in no particular order.
    auto begin() const { return m_ids.begin(); }
    auto end() const { return m_ids.end(); }

    /// One more than the highest id.
    TokenId size() const { return m_size; }
    std::size_t longestPiece() const { return m_longestPiece; }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    std::unordered_map<std::string, TokenId, Hash, std::equal_to<>> m_ids;
    TokenId m_size = 0;
    std::size_t m_longestPiece = 0;
};

/// The byte that a piece such as "<0xAB>" stands for.
std::optional<char> byteOfPiece(std::string_view piece);

} // namespace lathe
