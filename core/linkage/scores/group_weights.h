#pragma once

#include "linkage/scores/match_weights.h"

namespace lathe {

using Members = std::span<const RecordIndex>;

/// What one column says about whether two groups of records are one entity.
struct PooledColumn {
    /// The match weights of the groups' values, pooled. For two single records it is their weight.
    float weight = 0;
    float meanWeight = 0;
    // The two values that agree best. They are `missing` if one group has no value.
    std::uint32_t one = ComparedColumn::missing;
    std::uint32_t other = ComparedColumn::missing;
    Comparison comparison;
};

/// Compares each group's commonest values. Each column pools its own evidence, so a record can
/// share its name with one member and its address with another. A value that few members hold
/// counts for less, so one record between two large groups does not join them.
PooledColumn poolColumn(const ComparedRecords& records, const MatchWeights& weights,
                        std::size_t column, Members one, Members other);

/// The log-odds that two groups of those sizes are one entity, before their values are seen. A
/// large entity is likelier to have yet more records.
float linkPrior(const MatchWeights& weights, std::size_t oneSize, std::size_t otherSize);

/// The log-odds that two groups are one entity: linkPrior() and each column's pooled weight.
float linkLogit(const ComparedRecords& records, const MatchWeights& weights, Members one,
                Members other);

} // namespace lathe
