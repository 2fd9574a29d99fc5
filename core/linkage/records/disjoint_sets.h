#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace lathe {

/// Union-find over the numbers below a size.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : m_parents(size)
    {
        std::iota(m_parents.begin(), m_parents.end(), 0);
    }

    std::uint32_t rootOf(std::uint32_t item)
    {
        while (m_parents[item] != item)
            item = m_parents[item] = m_parents[m_parents[item]];
        return item;
    }

    /// The root of `other` becomes that of both.
    void unite(std::uint32_t one, std::uint32_t other)
    {
        const std::uint32_t root = rootOf(other);
        m_parents[rootOf(one)] = root;
    }

    /// Each item's root.
    std::vector<std::uint32_t> roots()
    {
        for (std::uint32_t item = 0; item < m_parents.size(); ++item)
            m_parents[item] = rootOf(item);
        return m_parents;
    }

private:
    std::vector<std::uint32_t> m_parents;
};

} // namespace lathe
