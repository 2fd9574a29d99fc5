#pragma once

#include "jobs/match/match_outcome.h"

namespace lathe {

struct ListedPair {
    RecordPair pair;
    float logit = 0;
    bool isMatch = false;
};

/// The pairs of the output: the candidates and, for one table, all other pairs within a cluster,
/// which were compared through their clusters.
///
/// A cluster's pairs grow with the square of its size. So the largest clusters are listed only by
/// their candidates, if that is needed to keep the pairs within a limit.
class ListedPairs {
public:
    explicit ListedPairs(const MatchOutcome& outcome);

    /// Appends the pairs whose left record is from `begin` to `end`, in order.
    void append(std::size_t begin, std::size_t end, std::vector<ListedPair>& pairs) const;
    /// How many clusters are listed only by their candidates.
    std::int64_t abridgedClusters() const { return m_abridged; }

    /// Up to `count` different matches, drawn evenly from all of them, listed or not.
    std::vector<ListedPair> sampleOfMatches(std::size_t count, std::int64_t seed) const;

private:
    const MatchOutcome& m_outcome;
    std::size_t m_largestInFull = 0;
    std::int64_t m_abridged = 0;
};

inline std::int64_t pairsAmong(std::size_t records)
{
    return static_cast<std::int64_t>(records * (records - 1) / 2);
}

} // namespace lathe
