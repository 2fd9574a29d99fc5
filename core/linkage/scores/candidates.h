#pragma once

#include "linkage/scores/similarity.h"

namespace lathe {

/// Pairs of records, with how each of their columns compares.
struct Candidates {
    std::vector<RecordPair> pairs;       ///< sorted
    std::vector<Comparison> comparisons; ///< by pair and column

    /// Compares `sorted`. Pairs of copies of the same two records are compared once.
    static Candidates compared(const ComparedRecords& records, std::vector<RecordPair> sorted,
                               const Workers& workers);

    /// Adds those of `more`, which is sorted, that it lacks, and compares them.
    void add(const ComparedRecords& records, std::vector<RecordPair> more, const Workers& workers);

    std::size_t size() const { return pairs.size(); }
    std::span<const Comparison> of(std::size_t pair) const
    {
        const std::size_t columns = comparisons.size() / pairs.size();
        return {comparisons.data() + pair * columns, columns};
    }
    std::optional<std::size_t> find(RecordPair pair) const;
};

} // namespace lathe
