#pragma once

#include "linkage/search/neighbour_index.h"

namespace lathe {

/// Pairs the distinct records whose first copies are from `begin` to `end` with their `count`
/// nearest others. A distinct record stands as its first copy.
std::vector<RecordPair> nearestPairs(const ComparedRecords& records, const NeighbourIndex& index,
                                     RecordIndex begin, RecordIndex end, std::size_t count);

/// The limit on pairs, where their number could grow with the square of the records.
std::size_t mostPairsFor(const ComparedRecords& records);

/// With how many of another record's copies each copy can be paired, within that limit.
std::size_t partnersPerCopy(const ComparedRecords& records, std::span<const RecordPair> nearest);

/// The sorted candidates that `nearest`, which is sorted, stands for: each pair with the other
/// copies of its records, and in one table the copies with each other.
std::vector<RecordPair> withCopies(const ComparedRecords& records, std::vector<RecordPair> nearest,
                                   std::size_t partners);

/// Sorts, and removes repeats.
void sortPairs(std::vector<RecordPair>& pairs);

} // namespace lathe
