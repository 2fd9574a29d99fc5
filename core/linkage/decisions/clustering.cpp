#include "linkage/decisions/clustering.h"

#include "linkage/search/candidate_pairs.h"

#include <cmath>

namespace lathe {

Clustering::Clustering(std::size_t records, std::span<const PairLabel> labels,
                       std::span<const ClusterJoin> history)
    : m_clusterOf(records), m_members(records), m_joins(records)
{
    for (RecordIndex record = 0; record < records; ++record) {
        m_clusterOf[record] = record;
        m_members[record] = {record};
    }
    for (const ClusterJoin& each : history)
        join(each.into, each.joined, each.logit);
    for (const auto& [pair, isMatch] : labels) {
        if (!isMatch) {
            m_strangers[m_clusterOf[pair.left]].push_back(pair.right);
            m_strangers[m_clusterOf[pair.right]].push_back(pair.left);
        } else if (m_clusterOf[pair.left] != m_clusterOf[pair.right]) {
            join(m_clusterOf[pair.left], m_clusterOf[pair.right], INFINITY);
        }
    }
}

void Clustering::join(std::uint32_t one, std::uint32_t other, float logit)
{
    if (m_members[one].size() < m_members[other].size())
        std::swap(one, other);
    const std::vector<RecordIndex> moved = std::exchange(m_members[other], {});
    m_joins[other] = {one, m_joinCount++, static_cast<std::uint32_t>(m_members[one].size()),
                      static_cast<std::uint32_t>(moved.size()), logit};
    for (const RecordIndex record : moved)
        m_clusterOf[record] = one;
    m_members[one].insert(m_members[one].end(), moved.begin(), moved.end());
    if (const auto strangers = m_strangers.extract(other)) {
        std::vector<RecordIndex>& kept = m_strangers[one];
        kept.insert(kept.end(), strangers.mapped().begin(), strangers.mapped().end());
    }
}

bool Clustering::isForbidden(RecordPair pair) const
{
    const auto strangers = m_strangers.find(m_clusterOf[pair.left]);
    return strangers != m_strangers.end() &&
           std::ranges::any_of(strangers->second, [&](RecordIndex record) {
               return m_clusterOf[record] == m_clusterOf[pair.right];
           });
}

std::vector<Clustering::Link> Clustering::scoreLinks(std::span<const RecordPair> pairs,
                                                     const LinkScorer& score,
                                                     const Workers& workers)
{
    std::vector<RecordPair> adjacent;
    for (const RecordPair& pair : pairs) {
        if (!joins(pair))
            adjacent.push_back(RecordPair::of(m_clusterOf[pair.left], m_clusterOf[pair.right]));
    }
    sortPairs(adjacent);
    std::vector<Link> links(adjacent.size());
    workers.forEach(links.size(), [&](std::size_t place) {
        const RecordPair clusters = adjacent[place];
        const Members one = m_members[clusters.left];
        const Members other = m_members[clusters.right];
        const auto size = static_cast<std::uint32_t>(one.size() + other.size());
        const auto known =
            std::partition_point(m_scored.begin(), m_scored.end(),
                                 [&](const Link& link) { return link.clusters < clusters; });
        const bool isKnown =
            known != m_scored.end() && known->clusters == clusters && known->size == size;
        links[place] = {clusters, isKnown ? known->logit : score(one, other), size};
    });
    if (2 * links.size() > m_scored.size())
        m_scored = links;
    return links;
}

std::size_t Clustering::joinAlong(std::span<const RecordPair> pairs, const LinkScorer& score,
                                  float threshold, const Workers& workers)
{
    std::vector<Link> links = scoreLinks(pairs, score, workers);
    std::erase_if(links, [&](const Link& link) { return link.logit <= threshold; });
    std::stable_sort(links.begin(), links.end(),
                     [](const Link& one, const Link& other) { return one.logit > other.logit; });

    const std::size_t before = m_joinCount;
    std::unordered_map<std::uint64_t, std::size_t> refusedAtSize;
    for (const Link& link : links) {
        const auto clusters =
            RecordPair::of(m_clusterOf[link.clusters.left], m_clusterOf[link.clusters.right]);
        if (clusters.left == clusters.right || isForbidden(clusters))
            continue;
        const Members one = m_members[clusters.left];
        const Members other = m_members[clusters.right];
        const std::size_t size = one.size() + other.size();
        if (const auto refused = refusedAtSize.find(clusters.key());
            refused != refusedAtSize.end() && refused->second == size)
            continue;
        workers.progress.throwIfStopped();
        if (const float logit = size == link.size ? link.logit : score(one, other);
            logit > threshold)
            join(clusters.left, clusters.right, logit);
        else
            refusedAtSize[clusters.key()] = size;
    }
    return m_joinCount - before;
}

std::vector<ClusterJoin> Clustering::history() const
{
    std::vector<ClusterJoin> joins(m_joinCount);
    for (std::uint32_t cluster = 0; cluster < m_joins.size(); ++cluster) {
        if (const Join& each = m_joins[cluster]; each.order != UINT32_MAX)
            joins[each.order] = {each.into, cluster, each.logit};
    }
    return joins;
}

std::uint32_t Clustering::lastJoined(RecordPair pair) const
{
    // Each step leads to a cluster of at least twice the size, so there are few.
    std::uint32_t last = pair.left;
    for (std::uint32_t one = pair.left, other = pair.right; one != other;) {
        if (m_joins[one].order > m_joins[other].order)
            std::swap(one, other);
        last = std::exchange(one, m_joins[one].into);
    }
    return last;
}

float Clustering::joinLogit(RecordPair pair) const
{
    return m_joins[lastJoined(pair)].logit;
}

std::pair<Members, Members> Clustering::groupsOf(RecordPair pair) const
{
    const Members all = m_members[m_clusterOf[pair.left]];
    if (m_clusterOf[pair.left] != m_clusterOf[pair.right])
        return {all, m_members[m_clusterOf[pair.right]]};
    const Join& last = m_joins[lastJoined(pair)];
    std::size_t offset = 0;
    for (std::uint32_t at = last.into; m_joins[at].order != UINT32_MAX; at = m_joins[at].into)
        offset += m_joins[at].start;
    return {all.subspan(offset, last.start), all.subspan(offset + last.start, last.size)};
}

} // namespace lathe
