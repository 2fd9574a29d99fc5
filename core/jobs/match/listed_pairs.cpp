#include "jobs/match/listed_pairs.h"

#include "base/random.h"
#include "linkage/search/candidate_pairs.h"

#include <map>
#include <set>

namespace lathe {

ListedPairs::ListedPairs(const MatchOutcome& outcome) : m_outcome(outcome)
{
    if (outcome.clustering == nullptr)
        return;
    const std::size_t records = outcome.evidence.records.size();
    std::map<std::size_t, std::int64_t> clustersBySize;
    for (std::uint32_t cluster = 0; cluster < records; ++cluster) {
        if (const std::size_t size = outcome.clustering->members(cluster).size(); size > 1)
            ++clustersBySize[size];
    }
    auto room = static_cast<std::int64_t>(mostPairsFor(outcome.evidence.records));
    for (const auto& [size, clusters] : clustersBySize) {
        room -= clusters * pairsAmong(size);
        if (room >= 0)
            m_largestInFull = size;
        else
            m_abridged += clusters;
    }
}

void ListedPairs::append(std::size_t begin, std::size_t end, std::vector<ListedPair>& pairs) const
{
    const std::vector<RecordPair>& candidates = m_outcome.evidence.candidates.pairs;
    const Clustering* clustering = m_outcome.clustering;
    std::size_t next = std::lower_bound(candidates.begin(), candidates.end(),
                                        RecordPair{static_cast<RecordIndex>(begin), 0}) -
                       candidates.begin();
    for (auto left = static_cast<RecordIndex>(begin); left < end; ++left) {
        const auto first = std::ssize(pairs);
        const auto firstCandidate = candidates.begin() + static_cast<std::ptrdiff_t>(next);
        for (; next < candidates.size() && candidates[next].left == left; ++next)
            pairs.push_back({candidates[next], m_outcome.logits[next], m_outcome.isMatch[next]});
        const Members members =
            clustering == nullptr ? Members() : clustering->members(clustering->clusterOf()[left]);
        if (members.size() < 2 || members.size() > m_largestInFull)
            continue;
        for (const RecordIndex right : members) {
            const RecordPair pair{left, right};
            if (right > left &&
                !std::binary_search(firstCandidate,
                                    candidates.begin() + static_cast<std::ptrdiff_t>(next), pair))
                pairs.push_back({pair, clustering->joinLogit(pair), true});
        }
        std::sort(
            pairs.begin() + first, pairs.end(),
            [](const ListedPair& one, const ListedPair& other) { return one.pair < other.pair; });
    }
}

std::vector<ListedPair> ListedPairs::sampleOfMatches(std::size_t count, std::int64_t seed) const
{
    // The matches are numbered: by candidate for two tables, and cluster after cluster for one.
    const Clustering* clustering = m_outcome.clustering;
    const std::size_t sources =
        clustering == nullptr ? m_outcome.isMatch.size() : clustering->clusterOf().size();
    std::vector<std::pair<std::int64_t, std::uint32_t>> ends;
    std::int64_t total = 0;
    for (std::uint32_t source = 0; source < sources; ++source) {
        const std::int64_t own = clustering == nullptr
                                     ? std::int64_t{m_outcome.isMatch[source]}
                                     : pairsAmong(clustering->members(source).size());
        if (own > 0)
            ends.emplace_back(total += own, source);
    }
    Random random{seed};
    std::set<std::int64_t> drawn;
    std::vector<ListedPair> sample;
    while (std::ssize(sample) < std::min(total, static_cast<std::int64_t>(count))) {
        const auto number = static_cast<std::int64_t>(random.below(total));
        if (!drawn.insert(number).second)
            continue;
        const auto [end, source] =
            *std::upper_bound(ends.begin(), ends.end(), std::pair(number, UINT32_MAX));
        if (clustering == nullptr) {
            sample.push_back(
                {m_outcome.evidence.candidates.pairs[source], m_outcome.logits[source], true});
            continue;
        }
        std::size_t rest = end - 1 - number;
        std::size_t later = 1;
        for (; rest >= later; ++later)
            rest -= later;
        const auto pair =
            RecordPair::of(clustering->members(source)[later], clustering->members(source)[rest]);
        sample.push_back({pair, clustering->joinLogit(pair), true});
    }
    return sample;
}

} // namespace lathe
