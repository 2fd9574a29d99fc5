#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace lathe {

/// Rows of different lengths in one array, as in a CSR matrix.
template <typename Item>
class Ragged {
public:
    /// Sorts items into `rows` rows. `forEach` is called twice, with a function that takes a row
    /// and an item, and must pass the same items both times. A row keeps their order.
    template <typename ForEach>
    static Ragged grouped(std::size_t rows, const ForEach& forEach)
    {
        Ragged ragged;
        ragged.m_starts.assign(rows + 2, 0);
        forEach([&](std::size_t row, const Item&) { ++ragged.m_starts[row + 2]; });
        std::partial_sum(ragged.m_starts.begin(), ragged.m_starts.end(), ragged.m_starts.begin());
        ragged.m_items.resize(ragged.m_starts.back());
        forEach([&](std::size_t row, const Item& item) {
            ragged.m_items[ragged.m_starts[row + 1]++] = item;
        });
        ragged.m_starts.pop_back();
        return ragged;
    }

    std::size_t size() const { return m_starts.size() - 1; }
    std::span<const Item> operator[](std::size_t row) const
    {
        return {m_items.data() + m_starts[row], m_starts[row + 1] - m_starts[row]};
    }
    std::span<Item> operator[](std::size_t row)
    {
        return {m_items.data() + m_starts[row], m_starts[row + 1] - m_starts[row]};
    }
    /// All rows' items, one row after another.
    const std::vector<Item>& items() const { return m_items; }

    void reserve(std::size_t items) { m_items.reserve(items); }
    void add(std::span<const Item> row)
    {
        m_items.insert(m_items.end(), row.begin(), row.end());
        m_starts.push_back(m_items.size());
    }

private:
    std::vector<std::size_t> m_starts{0};
    std::vector<Item> m_items;
};

} // namespace lathe
