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
        float equalAlone = 1; ///< the usual weight of equal values, if there were no other column
        /// By value: what an agreement on it adds to `equalAlone`, as it is rarer than usual.
        std::vector<float> rarity;
    };

    float prior = 0;
    std::vector<Column> columns;

    /// The weight of that comparison of the values `one` and `other`.
    float weight(std::size_t column, Comparison comparison, std::uint32_t one,
                 std::uint32_t other) const
    {
        const Column& own = columns[column];
        const float usual = own.bySimilarity[comparison.similarity];
        if (usual <= 0)
            return usual + own.byCodes[comparison.codes];
        // A near agreement is at best an agreement on the commoner value, with a typing error.
        const float rarity = std::min(own.rarity[one], own.rarity[other]);
        return usual * std::max(0.0F, 1 + rarity / own.equalAlone) + own.byCodes[comparison.codes];
    }
    /// The log-odds of each candidate.
    std::vector<float> logits(const ComparedRecords& records, const Candidates& candidates,
                              const Workers& workers) const;

    /// Sets the rarities from how many groups hold each value. `groupOf` is by record.
    void countValues(const ComparedRecords& records, std::span<const std::uint32_t> groupOf);
};

} // namespace lathe
