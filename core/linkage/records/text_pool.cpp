#include "linkage/records/text_pool.h"

namespace lathe {

std::size_t TextPool::slotOf(std::string_view text) const
{
    const std::size_t mask = m_slots.size() - 1;
    std::size_t slot = std::hash<std::string_view>()(text) & mask;
    while (m_slots[slot] != vacant && (*this)[m_slots[slot]] != text)
        slot = (slot + 1) & mask;
    return slot;
}

std::uint32_t TextPool::add(std::string_view text)
{
    const std::size_t slot = slotOf(text);
    if (m_slots[slot] != vacant)
        return m_slots[slot];
    const auto number = static_cast<std::uint32_t>(size());
    m_slots[slot] = number;
    m_texts.add(text);
    if (2 * size() > m_slots.size()) {
        m_slots.assign(2 * m_slots.size(), vacant);
        for (std::uint32_t each = 0; each <= number; ++each)
            m_slots[slotOf((*this)[each])] = each;
    }
    return number;
}

std::optional<std::uint32_t> TextPool::find(std::string_view text) const
{
    const std::uint32_t number = m_slots[slotOf(text)];
    return number == vacant ? std::nullopt : std::optional(number);
}

} // namespace lathe
