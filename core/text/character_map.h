#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lathe {

/// sentencepiece's compiled normalisation rules: a 32-bit size, a double-array trie of that size,
/// then the zero-ended replacements.
class CharacterMap {
public:
    /// Throws FormatFault for a damaged map. An empty `compiled` has no rules.
    explicit CharacterMap(std::string_view compiled);

    /// The replacement of the shortest key that starts `text`.
    std::optional<std::string_view> shortestMatch(std::string_view text) const;
    /// The length of the longest key that starts `text`, or 0, and its replacement.
    std::pair<std::size_t, std::string_view> longestMatch(std::string_view text) const
    {
        return match(text, true);
    }

private:
    bool isSound() const;
    std::pair<std::size_t, std::string_view> match(std::string_view text, bool longest) const;
    std::uint32_t unitAt(std::uint32_t node) const
    {
        return node < m_units.size() ? m_units[node] : 0;
    }

    std::vector<std::uint32_t> m_units;
    std::string m_replacements;
};

} // namespace lathe
