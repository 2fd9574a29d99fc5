#include "linkage/decisions/unlabelled_weights.h"

#include "linkage/decisions/cluster_scores.h"
#include "linkage/scores/agreement.h"
#include "linkage/scores/weight_estimation.h"

namespace lathe {
namespace {

/// Whether a twentieth of the distinct records are in entities of more than 40.
bool hasLargeEntities(const ComparedRecords& records, std::span<const std::uint32_t> entityOf)
{
    std::vector<std::size_t> sizes(records.size());
    for (std::size_t distinct = 0; distinct < records.copies.size(); ++distinct)
        ++sizes[entityOf[records.copies[distinct].front()]];
    std::erase_if(sizes, [](std::size_t size) { return size <= 40; });
    return 20 * std::reduce(sizes.begin(), sizes.end()) >= records.copies.size();
}

} // namespace

MatchWeights weightsWithoutLabels(const ComparedRecords& records, const Candidates& candidates,
                                  std::span<const float> agreement, Relation relation,
                                  std::int64_t seed, const Workers& workers)
{
    std::vector<std::uint32_t> entityOf =
        relation == oneToOne ? records.distinctOf : guessEntities(records, candidates, agreement);
    const int repeats = records.isOneTable() && hasLargeEntities(records, entityOf) ? 2 : 0;
    for (int repeat = 0;; ++repeat) {
        MatchWeights weights =
            estimateWeights(records, candidates, agreement, relation, entityOf, seed, workers);
        if (repeat == repeats)
            return weights;
        const Evidence evidence{records, candidates, weights, {}, workers};
        Clustering clustering(records.size(), {});
        joinAlongCandidates(clustering, evidence, scorerFromWeights(evidence), 0);
        entityOf.assign(clustering.clusterOf().begin(), clustering.clusterOf().end());
    }
}

} // namespace lathe
