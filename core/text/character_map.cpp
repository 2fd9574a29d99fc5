#include "text/character_map.h"

#include "base/encoding.h"
#include "base/error.h"
#include "text/tokenizer_limits.h"

#include <cstring>

namespace lathe {
namespace {

constexpr std::uint32_t endsKey = 0x100;
constexpr std::uint32_t holdsValue = 0x80000000;

std::uint32_t childOffset(std::uint32_t unit)
{
    return (unit >> 10) << ((unit & 0x200) >> 6);
}

} // namespace

CharacterMap::CharacterMap(std::string_view compiled)
{
    if (compiled.empty())
        return;
    std::uint32_t size = 0;
    if (compiled.size() >= sizeof size)
        std::memcpy(&size, compiled.data(), sizeof size);
    if (size < 4 || size > compiled.size() - sizeof size)
        throw FormatFault(msg("its character map is cut short"));
    m_units.resize(size / 4);
    std::memcpy(m_units.data(), compiled.data() + sizeof size, m_units.size() * 4);
    m_replacements = compiled.substr(sizeof size + size);
    for (std::size_t at = 0, length = 0; at < m_replacements.size(); at += length + 1) {
        if ((length = std::strlen(&m_replacements[at])) > longestInsertion)
            throw FormatFault(
                msg("its character map has a replacement of more than %1 bytes", longestInsertion));
    }
    if (!isSound())
        throw FormatFault(msg("its character map is damaged"));
}

/// Whether every lookup stays inside the map, since sentencepiece follows one without bounds
/// checks. A node has 256 slots for children.
bool CharacterMap::isSound() const
{
    for (std::uint32_t node = 0; node < m_units.size(); ++node) {
        const std::uint32_t unit = m_units[node];
        if (node > 0 && (unit & holdsValue) != 0)
            continue;
        const std::uint32_t children = node ^ childOffset(unit);
        if ((children | 0xFF) >= m_units.size())
            return false;
        const std::size_t start = m_units[children] & ~holdsValue;
        if ((unit & endsKey) != 0 &&
            (start >= m_replacements.size() || (m_replacements[start] & 0xC0) == 0x80))
            return false;
    }
    return validUtf8Length(m_replacements) == m_replacements.size();
}

std::optional<std::string_view> CharacterMap::shortestMatch(std::string_view text) const
{
    const auto [length, replacement] = match(text, false);
    return length > 0 ? std::optional(replacement) : std::nullopt;
}

std::pair<std::size_t, std::string_view> CharacterMap::match(std::string_view text,
                                                             bool longest) const
{
    std::pair<std::size_t, std::string_view> found;
    std::uint32_t node = childOffset(unitAt(0));
    for (std::size_t at = 0; at < text.size() && (longest || found.first == 0); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        node ^= byte;
        const std::uint32_t unit = unitAt(node);
        if (byte == 0 || (unit & 0x800000FF) != byte)
            break;
        node ^= childOffset(unit);
        if ((unit & endsKey) != 0) {
            const std::size_t start = unitAt(node) & ~holdsValue;
            found = {at + 1, m_replacements.c_str() + start};
        }
    }
    return found;
}

} // namespace lathe
