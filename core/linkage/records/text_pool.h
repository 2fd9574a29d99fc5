#pragma once

#include "linkage/records/ragged.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace lathe {

/// Distinct texts, numbered from 0 in the order in which they were first added. It takes a third of
/// the memory of a map of strings.
class TextPool {
public:
    /// The text's number, which is new if the text is.
    std::uint32_t add(std::string_view text);
    std::optional<std::uint32_t> find(std::string_view text) const;

    std::size_t size() const { return m_texts.size(); }
    std::string_view operator[](std::size_t number) const
    {
        return {m_texts[number].data(), m_texts[number].size()};
    }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    std::size_t slotOf(std::string_view text) const;

    Ragged<char> m_texts;
    std::vector<std::uint32_t> m_slots = std::vector<std::uint32_t>(16, vacant);
};

} // namespace lathe
