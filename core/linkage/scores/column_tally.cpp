#include "linkage/scores/column_tally.h"

#include <cmath>

namespace lathe {
namespace {

/// Weights are estimated at similarities of 0, 10 ... 100 percent and for equal values, and are
/// interpolated between.
constexpr std::size_t levelCount = 12;
using Levels = std::array<double, levelCount>;
using BySimilarity = ColumnTally::BySimilarity;
using ByCodes = ColumnTally::ByCodes;

Levels atLevels(const BySimilarity& counts)
{
    Levels levels{};
    for (std::size_t percent = 0; percent < Comparison::equal; ++percent) {
        const double upper = static_cast<double>(percent % 10) / 10;
        levels[percent / 10] += counts[percent] * (1 - upper);
        levels[percent / 10 + 1] += counts[percent] * upper;
    }
    levels.back() = counts[Comparison::equal];
    return levels;
}

/// Counts as probabilities, after adding `strength` pairs that are spread as `prior`.
template <typename Counts>
Counts smoothed(Counts counts, const Counts& prior, double strength)
{
    const double priorSum = std::accumulate(prior.begin(), prior.end(), 0.0);
    const double sum = std::accumulate(counts.begin(), counts.end(), strength);
    for (std::size_t level = 0; level < counts.size(); ++level)
        counts[level] = (counts[level] + strength * prior[level] / priorSum) / sum;
    return counts;
}

/// The log of m / u, with neighbouring levels pooled until it never falls as similarity rises.
Levels risingWeights(const Levels& m, const Levels& u)
{
    struct Pool {
        double m = 0;
        double u = 0;
        std::size_t levels = 1;
    };
    std::vector<Pool> pools;
    for (std::size_t level = 0; level < levelCount; ++level) {
        Pool pool{m[level], u[level]};
        for (; !pools.empty() && pools.back().m * pool.u > pool.m * pools.back().u;
             pools.pop_back())
            pool = {pool.m + pools.back().m, pool.u + pools.back().u,
                    pool.levels + pools.back().levels};
        pools.push_back(pool);
    }
    Levels weights{};
    auto next = weights.begin();
    for (const Pool& pool : pools)
        next = std::fill_n(next, pool.levels, std::log(pool.m / pool.u));
    return weights;
}

/// Before any data: the values of a match are mostly equal or very similar.
constexpr Levels usualMatches{1, 1, 1, 1, 1.5, 2, 3, 4, 6, 8, 4, 40};
constexpr Levels usualOthers{80, 30, 12, 6, 3, 2, 1, 1, 0.5, 0.5, 0.2, 1};
constexpr ByCodes usualMatchCodes{1, 1, 4, 4, 10, 10};
constexpr ByCodes usualLookalikeCodes{6, 3, 4, 3, 4, 10};

} // namespace

void ColumnTally::add(const ColumnTally& more)
{
    const auto addTo = [](auto& sums, const auto& terms) {
        std::transform(sums.begin(), sums.end(), terms.begin(), sums.begin(), std::plus());
    };
    addTo(matches, more.matches);
    addTo(others, more.others);
    addTo(lookalikes, more.lookalikes);
    addTo(matchCodes, more.matchCodes);
    addTo(lookalikeCodes, more.lookalikeCodes);
    addTo(equalThere, more.equalThere);
    addTo(equalInBoth, more.equalInBoth);
}

void ColumnTally::setWeights(MatchWeights::Column& column) const
{
    // A value may be wrong or out of date, so no column rules a match out alone.
    constexpr double leastRatio = 0.015;
    constexpr double leastRise = 0.1;
    const Levels m = smoothed(atLevels(matches), usualMatches, 20);
    const Levels u = smoothed(atLevels(others), usualOthers, 5);
    const Levels alone = risingWeights(m, u);
    const Levels amongLookalikes = risingWeights(m, smoothed(atLevels(lookalikes), u, 10));
    double repeated = 0; // the share of what equal values tell that one other column tells too
    for (std::size_t other = 0; other < equalThere.size(); ++other) {
        const double given = (equalInBoth[other] + 100 * u.back()) / (equalThere[other] + 100);
        repeated = std::max(repeated, 1 - std::log(given) / std::log(u.back()));
    }
    Levels weights{};
    for (std::size_t level = 0; level < levelCount; ++level) {
        // Two columns that say the same, such as a postcode and a town, each get half their weight.
        const double shared = std::min((alone[level] + amongLookalikes[level]) / 2,
                                       std::max(0.0, alone[level]) * (1 - repeated / 2));
        weights[level] = std::log(std::exp(shared) + leastRatio);
        if (level > 0)
            weights[level] = std::max(weights[level], weights[level - 1] + leastRise);
    }
    for (std::size_t percent = 0; percent < Comparison::equal; ++percent)
        column.bySimilarity[percent] =
            static_cast<float>(std::lerp(weights[percent / 10], weights[percent / 10 + 1],
                                         static_cast<double>(percent % 10) / 10));
    column.bySimilarity[Comparison::equal] = static_cast<float>(weights.back());
    column.equalAlone = static_cast<float>(std::max({alone.back(), weights.back(), leastRise}));

    // The similarity has counted the codes already, so only what they add to it is theirs.
    const ByCodes mOfCodes = smoothed(matchCodes, usualMatchCodes, 30);
    const ByCodes uOfCodes = smoothed(lookalikeCodes, usualLookalikeCodes, 30);
    for (std::size_t codes = 0; codes < Comparison::NoCodes; ++codes)
        column.byCodes[codes] = static_cast<float>(std::log(mOfCodes[codes] / uOfCodes[codes]));
}

} // namespace lathe
