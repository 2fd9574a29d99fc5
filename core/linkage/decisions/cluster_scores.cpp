#include "linkage/decisions/cluster_scores.h"

#include "linkage/scores/label_fitting.h"
#include "linkage/scores/link_features.h"
#include "linkage/search/candidate_pairs.h"

#include <cmath>
#include <memory>

namespace lathe {
namespace {

/// A candidate with lower log-odds of its own is no reason to compare two clusters.
constexpr float hopelessLogit = -10;

std::vector<RecordPair> pairsAbove(const Candidates& candidates, std::span<const float> logits,
                                   float least)
{
    std::vector<RecordPair> pairs;
    for (std::size_t pair = 0; pair < logits.size(); ++pair) {
        if (logits[pair] > least)
            pairs.push_back(candidates.pairs[pair]);
    }
    return pairs;
}

} // namespace

LinkScorer scorerFromWeights(const Evidence& evidence)
{
    return [&records = evidence.records, &weights = evidence.weights](Members one, Members other) {
        return linkLogit(records, weights, one, other);
    };
}

LinkScorer scorerFromLabels(const Evidence& evidence, const Clustering& unlabelled,
                            std::span<const float> logits)
{
    const auto features = std::make_shared<const LinkFeatures>(evidence.records, evidence.weights);
    const auto describe = [&](std::size_t pair, std::vector<Term>& terms) {
        const auto [one, other] = unlabelled.groupsOf(evidence.candidates.pairs[pair]);
        return features->describe(one, other, terms);
    };
    return [features, coefficients = fitToLabels(evidence.candidates, logits, evidence.labels,
                                                 describe, features->spreads())](Members one,
                                                                                 Members other) {
        thread_local std::vector<Term> terms;
        const float logit = features->describe(one, other, terms);
        return logit + weightedSum(terms, coefficients);
    };
}

LinkScorer withCorrections(LinkScorer score, std::span<const RecordPair> corrected,
                           std::span<const float> corrections)
{
    std::unordered_map<RecordIndex, std::vector<Term>> partners;
    for (std::size_t pair = 0; pair < corrected.size(); ++pair) {
        partners[corrected[pair].left].push_back({corrected[pair].right, corrections[pair]});
        partners[corrected[pair].right].push_back({corrected[pair].left, corrections[pair]});
    }
    return [score = std::move(score), partners = std::move(partners)](Members one, Members other) {
        const Members fewer = one.size() < other.size() ? one : other;
        const Members more = one.size() < other.size() ? other : one;
        float sum = 0;
        float count = 0;
        for (const RecordIndex record : fewer) {
            const auto found = partners.find(record);
            for (const Term& partner :
                 found == partners.end() ? std::span<const Term>() : found->second) {
                if (std::ranges::find(more, partner.id) != more.end()) {
                    sum += partner.weight;
                    ++count;
                }
            }
        }
        return score(one, other) + sum / std::max(count, 1.0F);
    };
}

void joinAlongCandidates(Clustering& clustering, const Evidence& evidence, const LinkScorer& score,
                         float threshold)
{
    const auto& [records, candidates, weights, labels, workers] = evidence;
    const std::vector<float> own = weights.logits(records, candidates, workers);
    struct Round {
        float leastOwnLogit;
        float margin;
    };
    for (const Round round : {Round{8, 8}, Round{2, 4}, Round{hopelessLogit, 2},
                              Round{hopelessLogit, 0}, Round{hopelessLogit, 0}}) {
        clustering.joinAlong(pairsAbove(candidates, own, round.leastOwnLogit), score,
                             threshold + round.margin, workers);
    }
}

std::vector<RecordPair> joinBeyondCandidates(Clustering& clustering, const Evidence& evidence,
                                             const LinkScorer& score, float threshold,
                                             const std::function<const NeighbourIndex&()>& index,
                                             std::size_t count)
{
    constexpr std::size_t mostSearchesPerCluster = 12;
    const ComparedRecords& records = evidence.records;
    std::vector<RecordPair> all;
    std::vector<std::size_t> searchedAtSize(records.size());
    for (int round = 0; round < 8; ++round) {
        std::vector<RecordIndex> searchers;
        for (std::uint32_t cluster = 0; cluster < records.size(); ++cluster) {
            const Members members = clustering.members(cluster);
            if (members.size() <= count ||
                std::exchange(searchedAtSize[cluster], members.size()) == members.size())
                continue;
            const std::size_t searches = std::min(members.size() / count, mostSearchesPerCluster);
            for (std::size_t search = 0; search < searches; ++search)
                searchers.push_back(members[search * members.size() / searches]);
        }
        if (searchers.empty())
            break;
        std::vector<std::uint32_t> clusterOfDistinct(records.copies.size());
        for (std::size_t distinct = 0; distinct < clusterOfDistinct.size(); ++distinct)
            clusterOfDistinct[distinct] = clustering.clusterOf()[records.copies[distinct].front()];
        const NeighbourIndex& built = index();
        const auto searchRange = [&](std::size_t begin, std::size_t end) {
            NeighbourIndex::Searcher searcher(built, count);
            std::vector<RecordPair> pairs;
            for (const RecordIndex record : std::span(searchers).subspan(begin, end - begin)) {
                for (const auto& found :
                     searcher.nearest(records.distinctOf[record], clusterOfDistinct))
                    pairs.push_back(RecordPair::of(record, records.copies[found.distinct].front()));
            }
            return pairs;
        };
        const std::size_t before = all.size();
        evidence.workers.mapRanges(searchers.size(), 1024, searchRange, [&](const auto& pairs) {
            all.insert(all.end(), pairs.begin(), pairs.end());
        });
        clustering.joinAlong(std::span(all).subspan(before), score, threshold, evidence.workers);
    }
    sortPairs(all);
    return all;
}

std::vector<float> logitsFromClusters(Clustering& clustering, const Evidence& evidence,
                                      const LinkScorer& score, float threshold)
{
    const Candidates& candidates = evidence.candidates;
    std::vector<float> logits =
        evidence.weights.logits(evidence.records, candidates, evidence.workers);
    const std::vector<Clustering::Link> links = clustering.scoreLinks(
        pairsAbove(candidates, logits, hopelessLogit), score, evidence.workers);
    const auto linkOf = [&](RecordPair pair) {
        const auto clusters =
            RecordPair::of(clustering.clusterOf()[pair.left], clustering.clusterOf()[pair.right]);
        return *std::partition_point(links.begin(), links.end(), [&](const Clustering::Link& link) {
            return link.clusters < clusters;
        });
    };
    evidence.workers.forEach(logits.size(), [&](std::size_t pair) {
        float& logit = logits[pair];
        if (clustering.joins(candidates.pairs[pair])) {
            logit = clustering.joinLogit(candidates.pairs[pair]);
        } else if (clustering.isForbidden(candidates.pairs[pair])) {
            logit = -INFINITY;
        } else {
            if (logit > hopelessLogit)
                logit = linkOf(candidates.pairs[pair]).logit;
            logit = std::min(logit, threshold - 0.01F);
        }
    });
    return logits;
}

} // namespace lathe
