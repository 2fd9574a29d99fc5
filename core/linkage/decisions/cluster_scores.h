#pragma once

#include "linkage/decisions/clustering.h"
#include "linkage/scores/evidence.h"
#include "linkage/search/neighbour_index.h"

// How the candidates of one table become clusters, and the clusters become their scores.
namespace lathe {

/// Scores links by the match weights alone. It refers to the evidence's records and weights.
LinkScorer scorerFromWeights(const Evidence& evidence);

/// Scores links by a model that is fitted to the labels. Each label is taken as one for the link
/// that decided its pair in `unlabelled`, the clustering that gave `logits`.
LinkScorer scorerFromLabels(const Evidence& evidence, const Clustering& unlabelled,
                            std::span<const float> logits);

/// Adds to `score` what is known of single pairs: the mean of `corrections` over the pairs of
/// `corrected` that a link has.
LinkScorer withCorrections(LinkScorer score, std::span<const RecordPair> corrected,
                           std::span<const float> corrections);

/// Joins clusters along the candidates. Sure links come first, so that doubtful ones are judged
/// between whole clusters.
void joinAlongCandidates(Clustering& clustering, const Evidence& evidence, const LinkScorer& score,
                         float threshold);

/// In a cluster with more than `count` records, their nearest neighbours may all be each other.
/// This searches beyond such clusters, joins what it finds, and returns the pairs that it found.
std::vector<RecordPair> joinBeyondCandidates(Clustering& clustering, const Evidence& evidence,
                                             const LinkScorer& score, float threshold,
                                             const std::function<const NeighbourIndex&()>& index,
                                             std::size_t count);

/// For each candidate, the log-odds of the link that decided it. They reach `threshold` exactly for
/// the pairs within a cluster.
std::vector<float> logitsFromClusters(Clustering& clustering, const Evidence& evidence,
                                      const LinkScorer& score, float threshold);

} // namespace lathe
