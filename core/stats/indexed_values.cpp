#include "stats/indexed_values.h"

#include <atomic>
#include <cmath>
#include <random>

namespace lathe {

Extent Extent::of(double value)
{
    if (std::isfinite(value))
        return {value, value, value > 0 ? value : HUGE_VAL, false, false};
    return {HUGE_VAL, -HUGE_VAL, HUGE_VAL, !(value < 0), value < 0};
}

void Extent::add(const Extent& other)
{
    least = std::min(least, other.least);
    most = std::max(most, other.most);
    leastPositive = std::min(leastPositive, other.leastPositive);
    hasTooHigh |= other.hasTooHigh;
    hasTooLow |= other.hasTooLow;
}

IndexedValues::IndexedValues(const std::vector<double>& values)
{
    for (const double value : values)
        push_back(value);
}

void IndexedValues::push_back(double value)
{
    m_values.push_back(value);
    for (std::size_t level = 0; (size() & (blockSize(level) - 1)) == 0; ++level) {
        Extent block = Extent::of(value);
        for (std::size_t i = 1; i <= (level == 0 ? blockSize(0) : 4); ++i)
            block.add(level == 0 ? Extent::of(*(end() - i)) : *(m_levels[level - 1].end() - i));
        if (level == m_levels.size())
            m_levels.emplace_back();
        m_levels[level].push_back(block);
    }
}

void IndexedValues::truncate(std::size_t size)
{
    if (size >= m_values.size())
        return;
    m_values.truncate(size);
    for (std::size_t level = 0; level < m_levels.size(); ++level)
        m_levels[level].truncate(size / blockSize(level));
    m_lineage = newLineage();
}

std::size_t IndexedValues::placeOfExtreme(bool lowest) const
{
    std::size_t start = size();
    double best = -HUGE_VAL;
    std::size_t at = 0;
    for (std::size_t level = m_levels.size(); level-- > 0;) {
        for (; at + blockSize(level) <= size(); at += blockSize(level)) {
            const Extent& block = m_levels[level][at / blockSize(level)];
            if (const double reach = lowest ? -block.least : block.most; reach > best)
                std::tie(best, start) = std::pair(reach, at);
        }
    }
    for (; at < size(); ++at) {
        if (const double reach = lowest ? -m_values[at] : m_values[at];
            reach > best && std::isfinite(reach))
            std::tie(best, start) = std::pair(reach, at);
    }
    const double value = lowest ? -best : best;
    for (std::size_t level = m_levels.size(); level-- > 0;) {
        for (std::size_t block = start / blockSize(level);
             block < m_levels[level].size() &&
             (lowest ? m_levels[level][block].least : m_levels[level][block].most) != value;
             ++block)
            start = (block + 1) * blockSize(level);
    }
    return std::find(begin() + start, end(), value) - begin();
}

std::uint64_t IndexedValues::newLineage()
{
    // From a random start, so that a reader's cursor means nothing to another process.
    static std::atomic<std::uint64_t> last = std::uint64_t{std::random_device()()} << 32;
    return ++last;
}

} // namespace lathe
