#include "linkage/scores/two_table_scores.h"

#include "linkage/scores/label_fitting.h"
#include "linkage/scores/link_features.h"

namespace lathe {

std::vector<float> logitsAmongRivals(const Evidence& evidence, Relation relation)
{
    const auto& [records, candidates, weights, labels, workers] = evidence;
    std::vector<float> logits = weights.logits(records, candidates, workers);
    const auto costs = rivalCosts(candidates.pairs, logits, records.size(), relation);
    for (std::size_t pair = 0; pair < logits.size(); ++pair)
        logits[pair] -= costs[pair][0] + costs[pair][1];
    return logits;
}

std::vector<float> logitsFromLabels(const Evidence& evidence, Relation relation)
{
    const Candidates& candidates = evidence.candidates;
    const LinkFeatures features(evidence.records, evidence.weights);
    const std::vector<float> unlabelled = logitsAmongRivals(evidence, relation);
    // Labels correct both a pair's own log-odds and how much its rivals count. Those rivals then
    // have corrected log-odds too, so the fit is repeated with them.
    std::vector<float> own =
        evidence.weights.logits(evidence.records, candidates, evidence.workers);
    constexpr float hopeless = -14;
    const std::vector<float> first = own;
    std::vector<float> logits = unlabelled;
    for (int round = 0; round < 2; ++round) {
        const auto costs = rivalCosts(candidates.pairs, own, evidence.records.size(), relation);
        const auto describe = [&](std::size_t pair, std::vector<Term>& terms) {
            const RecordPair& records = candidates.pairs[pair];
            const float logit = features.describe({&records.left, 1}, {&records.right, 1}, terms);
            terms.push_back({LinkFeatures::firstRivalFeature, costs[pair][0]});
            terms.push_back({LinkFeatures::firstRivalFeature + 1, costs[pair][1]});
            return logit - costs[pair][0] - costs[pair][1];
        };
        const std::vector<float> coefficients =
            fitToLabels(candidates, unlabelled, evidence.labels, describe, features.spreads());
        evidence.workers.forEach(candidates.size(), [&](std::size_t pair) {
            if (first[pair] < hopeless)
                return;
            thread_local std::vector<Term> terms;
            const float offset = describe(pair, terms);
            logits[pair] = offset + weightedSum(terms, coefficients);
            own[pair] =
                first[pair] + weightedSum(std::span(terms).first(terms.size() - 2), coefficients);
        });
    }
    return logits;
}

} // namespace lathe
