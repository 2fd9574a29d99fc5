#include "text/vocabulary.h"

#include "base/error.h"
#include "base/strings.h"
#include "text/tokenizer_limits.h"

#include <charconv>

namespace lathe {

void requireUsablePiece(std::string_view piece, std::int64_t id)
{
    if (id < 0 || id >= maxTokenIds)
        throw FormatFault(msg("%1 has the id %2, but ids are from 0 to %3", inQuotes(piece), id,
                              maxTokenIds - 1));
    if (piece.size() > longestPieceBytes)
        throw FormatFault(
            msg("its piece %1 has more than %2 bytes", inQuotes(piece), longestPieceBytes));
}

void Vocabulary::add(std::string_view piece, std::int64_t id)
{
    requireUsablePiece(piece, id);
    m_ids.insert_or_assign(std::string(piece), static_cast<TokenId>(id));
    m_size = std::max(m_size, static_cast<TokenId>(id + 1));
    m_longestPiece = std::max(m_longestPiece, piece.size());
}

std::optional<TokenId> Vocabulary::find(std::string_view piece) const
{
    const auto found = m_ids.find(piece);
    return found == m_ids.end() ? std::nullopt : std::optional(found->second);
}

TokenId Vocabulary::require(std::string_view piece) const
{
    if (const auto id = find(piece))
        return *id;
    throw FormatFault(msg("its vocabulary lacks %1", inQuotes(piece)));
}

bool Vocabulary::appendBytePieces(std::string_view text, TokenIds& ids) const
{
    const std::size_t before = ids.size();
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        constexpr std::string_view digits = "0123456789ABCDEF";
        const auto id = find(std::string{'<', '0', 'x', digits[byte >> 4], digits[byte & 15], '>'});
        if (!id) {
            ids.resize(before);
            return false;
        }
        ids.push_back(*id);
    }
    return true;
}

std::optional<char> byteOfPiece(std::string_view piece)
{
    unsigned char byte = 0;
    if (piece.size() != 6 || !piece.starts_with("<0x") || !piece.ends_with('>') ||
        std::from_chars(&piece[3], &piece[5], byte, 16).ptr != &piece[5])
        return std::nullopt;
    return static_cast<char>(byte);
}

} // namespace lathe
