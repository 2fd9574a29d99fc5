#pragma once

#include "stats/shared_list.h"

#include <cstdint>

namespace lathe {

/// The range of the finite values in a set. A minimum over no values is infinity, and a maximum
/// over none is minus infinity.
struct Extent {
    double least;
    double most;
    double leastPositive;
    bool hasTooHigh; ///< NaN or infinity
    bool hasTooLow;  ///< minus infinity

    static Extent of(double value);
    void add(const Extent& other);
    bool hasFinite() const { return least <= most; }
};

/// A series of values with a min/max index over its blocks, so that any range of it is drawn in a
/// time that does not depend on its length. Copies share their memory.
class IndexedValues {
public:
    using value_type = double;

    IndexedValues() = default;
    IndexedValues(const std::vector<double>& values);
    IndexedValues(std::initializer_list<double> values) : IndexedValues(std::vector(values)) {}

    std::size_t size() const { return m_values.size(); }
    bool empty() const { return m_values.empty(); }
    const double* begin() const { return m_values.begin(); }
    const double* end() const { return m_values.end(); }
    double operator[](std::size_t index) const { return m_values[index]; }
    double back() const { return m_values.back(); }

    void push_back(double value);
    void truncate(std::size_t size);

    /// Whether this series is `earlier` with zero or more values appended. It may say false for
    /// equal values, as it compares only where the two came from.
    bool extends(const IndexedValues& earlier) const
    {
        return m_lineage == earlier.m_lineage && size() >= earlier.size();
    }

    /// The same for all copies of a series, as long as values are only appended.
    std::uint64_t lineage() const { return m_lineage; }

    /// The extent of each block, by level. Level 0 has blocks of 16 values, and each level above
    /// joins four. Only whole blocks are there.
    const std::vector<SharedList<Extent>>& levels() const { return m_levels; }
    static constexpr std::size_t blockSize(std::size_t level)
    {
        return std::size_t{16} << (2 * level);
    }

    /// The first index of the lowest or the highest finite value; size() when there is none.
    std::size_t placeOfExtreme(bool lowest) const;

private:
    SharedList<double> m_values;
    std::vector<SharedList<Extent>> m_levels;
    std::uint64_t m_lineage = newLineage(); ///< shared by copies, until one is truncated

    static std::uint64_t newLineage();
};

} // namespace lathe
