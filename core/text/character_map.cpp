#include "text/character_map.h"

#include "base/error.h"

#include <cstring>

namespace lathe {

CharacterMap::CharacterMap(std::string_view compiled)
{
    if (compiled.empty())
        return;
    std::uint32_t size = 0;
    if (compiled.size() >= sizeof size)
        std::memcpy(&size, compiled.data(), sizeof size);
    if (size < 4 || size > compiled.size() - sizeof size)
        throw InputError("its character map is cut short");
    m_units.resize(size / 4);
    std::memcpy(m_units.data(), compiled.data() + sizeof size, m_units.size() * 4);
    m_replacements = compiled.substr(sizeof size + size);
}

std::optional<std::string_view> CharacterMap::shortestMatch(std::string_view text) const
{
    const auto [length, replacement] = match(text, false);
    return length > 0 ? std::optional(replacement) : std::nullopt;
}

std::pair<std::size_t, std::string_view> CharacterMap::match(std::string_view text,
                                                             bool longest) const
{
    const auto childOffset = [](std::uint32_t unit) {
        return (unit >> 10) << ((unit & 0x200) >> 6);
    };
    std::pair<std::size_t, std::string_view> found;
    std::uint32_t node = childOffset(unitAt(0));
    for (std::size_t at = 0; at < text.size() && (longest || found.first == 0); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        node ^= byte;
        const std::uint32_t unit = unitAt(node);
        if (byte == 0 || (unit & 0x800000FF) != byte)
            break;
        node ^= childOffset(unit);
        if ((unit & 0x100) != 0) {
            const std::size_t start = unitAt(node) & 0x7FFFFFFF;
            found = {at + 1, m_replacements.c_str() + std::min(start, m_replacements.size())};
        }
    }
    return found;
}

} // namespace lathe
