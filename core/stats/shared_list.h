#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace lathe {

/// For a large block, asks the kernel for huge pages. Page faults otherwise take a third of the
/// time of reading a long log.
void adviseHugePages(void* block, std::size_t bytes);

/// A list that is cheap to copy, because copies share their items. Nothing that is done to one
/// copy shows in another, so a thread may add to its own while others read theirs.
template <typename Item>
class SharedList {
public:
    using value_type = Item;

    SharedList() = default;
    SharedList(const std::vector<Item>& items) { moveTo(items, items.size()); }
    SharedList(std::initializer_list<Item> items) { moveTo(items, items.size()); }
    SharedList(const SharedList& other) : m_items(other.m_items), m_size(other.m_size) {}
    SharedList(SharedList&& other) noexcept { swap(other); }
    SharedList& operator=(SharedList other) noexcept
    {
        swap(other);
        return *this;
    }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    const Item* begin() const { return m_items.get(); }
    const Item* end() const { return begin() + m_size; }
    const Item& operator[](std::size_t index) const { return begin()[index]; }
    const Item& front() const { return *begin(); }
    const Item& back() const { return end()[-1]; }

    /// Takes a copy, since `item` may be in this list, whose memory can move.
    void push_back(Item item)
    {
        if (m_size >= m_room)
            moveTo({begin(), m_size}, std::max<std::size_t>(8, 2 * m_size));
        m_items.get()[m_size++] = item;
    }

    void truncate(std::size_t size)
    {
        if (size < m_size && m_items.use_count() > 1)
            m_room = 0;
        m_size = std::min(size, m_size);
    }

private:
    void swap(SharedList& other) noexcept
    {
        std::swap(m_items, other.m_items);
        std::swap(m_size, other.m_size);
        std::swap(m_room, other.m_room);
    }

    void moveTo(std::span<const Item> items, std::size_t room)
    {
        // Left uninitialised, the spare room takes no memory until it is used.
        std::shared_ptr<Item[]> larger(new Item[room]);
        adviseHugePages(larger.get(), room * sizeof(Item));
        std::ranges::copy(items, larger.get());
        m_items = std::move(larger);
        m_size = items.size();
        m_room = room;
    }

    std::shared_ptr<Item[]> m_items;
    std::size_t m_size = 0;
    std::size_t m_room = 0; ///< capacity; 0 in a copy, as only the first owner appends in place
};

} // namespace lathe
