#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace lathe {

/// Which part of a long list is wanted.
struct PageRequest {
    static constexpr std::uint64_t mostItems = 10'000;

    std::uint64_t first = 0;
    std::uint64_t count = mostItems; ///< a page never holds more than mostItems
};

/// A part of a long list.
template <typename Item>
struct Page {
    std::vector<Item> items;
    std::uint64_t total = 0; ///< the length of the whole list
};

/// The wanted part of `all`, with `convert` applied to each of its items.
template <typename List, typename Convert = std::identity>
auto pageOf(const List& all, const PageRequest& wanted, Convert convert = {})
{
    Page<std::remove_cvref_t<decltype(convert(all[0]))>> page{{}, all.size()};
    const std::uint64_t count = std::min(wanted.count, PageRequest::mostItems);
    for (std::uint64_t i = wanted.first; i < all.size() && page.items.size() < count; ++i)
        page.items.push_back(convert(all[i]));
    return page;
}

} // namespace lathe
