#include "text/vocabulary.h"

#include "base/error.h"
#include "base/strings.h"
#include "text/tokenizer_limits.h"

#include <bit>
#include <charconv>
#include <utility>

namespace lathe {
namespace {

std::uint32_t hashOfPiece(std::string_view piece)
{
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(piece));
}

} // namespace

void requireUsablePiece(std::string_view piece, std::int64_t id)
{
    if (id < 0 || id >= maxTokenIds)
        throw FormatFault(msg("%1 has the id %2, but ids are from 0 to %3", inQuotes(piece), id,
                              maxTokenIds - 1));
    if (piece.size() > longestPieceBytes)
        throw FormatFault(
            msg("its piece %1 has more than %2 bytes", inQuotes(piece), longestPieceBytes));
}

std::size_t Vocabulary::slotOf(std::string_view piece, std::uint32_t hash) const
{
    const std::size_t mask = m_slots.size() - 1;
    std::size_t index = hash & mask;
    while (m_slots[index].entry != 0 &&
           (m_slots[index].hash != hash || m_entries[m_slots[index].entry - 1].first != piece))
        index = (index + 1) & mask;
    return index;
}

void Vocabulary::reserve(std::size_t pieces)
{
    if (2 * pieces <= m_slots.size())
        return;
    const std::vector<Slot> old =
        std::exchange(m_slots, std::vector<Slot>(std::bit_ceil(2 * pieces)));
    m_entries.reserve(m_slots.size() / 2);
    for (const Slot& slot : old) {
        if (slot.entry != 0)
            m_slots[slotOf(m_entries[slot.entry - 1].first, slot.hash)] = slot;
    }
}

void Vocabulary::add(std::string_view piece, std::int64_t id)
{
    requireUsablePiece(piece, id);
    reserve(m_entries.size() + 1);
    const std::uint32_t hash = hashOfPiece(piece);
    Slot& slot = m_slots[slotOf(piece, hash)];
    if (slot.entry == 0) {
        m_entries.emplace_back(piece, 0);
        slot = {hash, static_cast<std::uint32_t>(m_entries.size())};
    }
    m_entries[slot.entry - 1].second = static_cast<TokenId>(id);
    m_size = std::max(m_size, static_cast<TokenId>(id + 1));
    m_longestPiece = std::max(m_longestPiece, piece.size());
}

std::optional<TokenId> Vocabulary::find(std::string_view piece) const
{
    const std::uint32_t entry =
        m_slots.empty() ? 0 : m_slots[slotOf(piece, hashOfPiece(piece))].entry;
    return entry == 0 ? std::nullopt : std::optional(m_entries[entry - 1].second);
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
