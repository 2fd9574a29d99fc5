#pragma once

#include "linkage/scores/match_weights.h"

namespace lathe {

/// The expected number of pairs with each comparison of one column.
struct ColumnTally {
    using BySimilarity = std::array<double, Comparison::unknown + 1>;
    using ByCodes = std::array<double, Comparison::NoCodes + 1>;

    BySimilarity matches{};
    BySimilarity others{};
    /// The other pairs again, each by how much its remaining columns suggest a match.
    BySimilarity lookalikes{};
    ByCodes matchCodes{};
    ByCodes lookalikeCodes{};
    /// By another column: of the other pairs that are equal in it, all, and those equal here too.
    std::vector<double> equalThere;
    std::vector<double> equalInBoth;

    explicit ColumnTally(std::size_t columns) : equalThere(columns), equalInBoth(columns) {}

    void add(const ColumnTally& more);
    /// The M step. It leaves the rarities as they are.
    void setWeights(MatchWeights::Column& column) const;
};

} // namespace lathe
