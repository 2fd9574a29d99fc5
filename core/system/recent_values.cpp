#include "system/recent_values.h"

#include <algorithm>

namespace lathe {

void RecentValues::keep(Entry entry)
{
    constexpr std::size_t mostKept = 8;
    const std::lock_guard lock(m_mutex);
    std::erase_if(m_entries, [&](const Entry& earlier) {
        return earlier.type == entry.type && earlier.key == entry.key;
    });
    m_entries.push_front(std::move(entry));
    if (m_entries.size() > mostKept)
        m_entries.pop_back();
}

std::shared_ptr<const void> RecentValues::find(std::type_index type, const std::string& key)
{
    const std::lock_guard lock(m_mutex);
    const auto found = std::ranges::find_if(
        m_entries, [&](const Entry& entry) { return entry.type == type && entry.key == key; });
    if (found == m_entries.end())
        return nullptr;
    std::rotate(m_entries.begin(), found, found + 1);
    return m_entries.front().value;
}

} // namespace lathe
