#pragma once

#include "linkage/scores/candidates.h"

#include <array>

namespace lathe {

/// The Fellegi-Sunter model: a pair's log-odds of being a match are the prior's, plus a match
/// weight for each column. A weight is the log of m / u, where m is the probability of that
/// comparison among matches and u among other pairs.
struct MatchWeights {
    struct Column {
        std::array<float, Comparison::unknown + 1> bySimilarity{};
        std::array<float, Comparison::NoCodes + 1> byCodes{};
        /// By value: how much more than usual an agreement on it counts, as it is rarer.
        std::vector<float> rarity;
    };

    float prior = 0;
    std::vector<Column> columns;

    float similarityWeight(std::size_t column, Comparison comparison, std::uint32_t one,
                           std::uint32_t other) const;
    float weight(std::size_t column, Comparison comparison, std::uint32_t one,
                 std::uint32_t other) const
    {
        return similarityWeight(column, comparison, one, other) +
               columns[column].byCodes[comparison.codes];
    }
    /// The log-odds of each candidate.
    std::vector<float> logits(const ComparedRecords& records, const Candidates& candidates,
                              const Workers& workers) const;

    /// Sets the rarities from how many groups hold each value. `groupOf` is by record.
    void countValues(const ComparedRecords& records, std::span<const std::uint32_t> groupOf);
};

} // namespace lathe
