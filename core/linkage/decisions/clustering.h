#pragma once

#include "linkage/scores/group_weights.h"

#include <unordered_map>

namespace lathe {

/// The log-odds that two groups of records are one entity. Threads call it at once.
using LinkScorer = std::function<float(Members one, Members other)>;

/// One step of a clustering.
struct ClusterJoin {
    std::uint32_t into = 0;
    std::uint32_t joined = 0;
    float logit = 0;
};

/// Agglomerative clustering of one table's records. Two clusters join when they score as one entity
/// with all their members considered, and never against a label.
class Clustering {
public:
    /// Repeats the joins of `history`, and then joins what `labels` call matches.
    Clustering(std::size_t records, std::span<const PairLabel> labels,
               std::span<const ClusterJoin> history = {});

    /// Two clusters, and the log-odds that they are one.
    struct Link {
        RecordPair clusters;
        float logit = 0;
        std::uint32_t size = 0; ///< of both, when the link was scored
    };

    /// The links between the different clusters that `pairs` connect, sorted by their clusters. It
    /// remembers them for the next call, so one clustering takes only one scorer.
    std::vector<Link> scoreLinks(std::span<const RecordPair> pairs, const LinkScorer& score,
                                 const Workers& workers);
    /// Joins clusters that `pairs` connect, the surest first, while their log-odds exceed
    /// `threshold`. Returns the number of joins.
    std::size_t joinAlong(std::span<const RecordPair> pairs, const LinkScorer& score,
                          float threshold, const Workers& workers);
    std::vector<ClusterJoin> history() const;

    /// Each record's cluster, as the index of one of its members.
    std::span<const std::uint32_t> clusterOf() const { return m_clusterOf; }
    /// Empty for an index that is no cluster's.
    Members members(std::uint32_t cluster) const { return m_members[cluster]; }

    bool joins(RecordPair pair) const { return m_clusterOf[pair.left] == m_clusterOf[pair.right]; }
    /// The two groups whose link decided the pair: those that joined, or else its two clusters.
    std::pair<Members, Members> groupsOf(RecordPair pair) const;
    /// For a pair in one cluster, the log-odds of the join that brought its records together.
    float joinLogit(RecordPair pair) const;
    /// Whether a label keeps the two records' clusters apart.
    bool isForbidden(RecordPair pair) const;

private:
    /// How a cluster became part of a larger one, whose members it follows from then on.
    struct Join {
        std::uint32_t into = 0;
        std::uint32_t order = UINT32_MAX; ///< of all joins; this value if it has not been joined
        std::uint32_t start = 0;          ///< of its members among those of `into`
        std::uint32_t size = 0;
        float logit = 0;
    };

    void join(std::uint32_t one, std::uint32_t other, float logit);
    /// The cluster whose join brought the pair's records together.
    std::uint32_t lastJoined(RecordPair pair) const;

    std::vector<std::uint32_t> m_clusterOf;
    std::vector<std::vector<RecordIndex>> m_members;
    std::vector<Join> m_joins;
    std::uint32_t m_joinCount = 0;
    std::vector<Link> m_scored;
    /// By cluster, the records that a label says are not in it.
    std::unordered_map<std::uint32_t, std::vector<RecordIndex>> m_strangers;
};

} // namespace lathe
