#pragma once

#include "linkage/records/compared_records.h"

#include <array>
#include <cmath>

namespace lathe {

inline float sigmoid(float logit)
{
    return 1 / (1 + std::exp(-logit));
}

inline float logitOf(double probability)
{
    return static_cast<float>(std::log(probability / (1 - probability)));
}

/// How many matches a record of each table can have.
struct Relation {
    bool leftHasOne = false; ///< a left record matches at most one right record
    bool rightHasOne = false;

    bool operator==(const Relation&) const = default;
};

inline constexpr Relation oneToOne{true, true};

/// What a pair's rivals take off its log-odds: those that share its left record, and its right.
using RivalCosts = std::array<float, 2>;

/// The costs for each pair, from each pair's own log-odds. A side that `relation` does not limit
/// costs nothing. They come from belief propagation on the matching (Williams and Lau, 2014), so a
/// rival counts for less when it has a better partner elsewhere.
std::vector<RivalCosts> rivalCosts(std::span<const RecordPair> pairs, std::span<const float> logits,
                                   std::size_t records, Relation relation);

} // namespace lathe
