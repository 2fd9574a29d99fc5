#include "linkage/decisions/assignment.h"

namespace lathe {

void applyLabels(const Evidence& evidence, std::vector<float>& logits)
{
    for (const auto& [pair, isMatch] : evidence.labels)
        logits[evidence.candidates.find(pair).value()] = isMatch ? INFINITY : -INFINITY;
}

void excludeRivalsOfLabels(const Evidence& evidence, Relation relation, std::vector<float>& logits)
{
    std::vector<bool> isTaken(evidence.records.size());
    for (const auto& [pair, isMatch] : evidence.labels) {
        isTaken[pair.left] = isTaken[pair.left] || (isMatch && relation.leftHasOne);
        isTaken[pair.right] = isTaken[pair.right] || (isMatch && relation.rightHasOne);
    }
    for (std::size_t pair = 0; pair < logits.size(); ++pair) {
        const auto [left, right] = evidence.candidates.pairs[pair];
        if ((isTaken[left] || isTaken[right]) && logits[pair] != INFINITY)
            logits[pair] = -INFINITY;
    }
}

float thresholdForBestF1(std::span<const float> logits)
{
    std::vector<float> probabilities;
    double matches = 0;
    for (const float logit : logits) {
        matches += sigmoid(logit);
        if (logit > -2)
            probabilities.push_back(sigmoid(logit));
    }
    std::ranges::sort(probabilities, std::greater());
    double found = 0;
    double accepted = 0;
    double bestF1 = 0;
    for (const float probability : probabilities) {
        found += probability;
        bestF1 = std::max(bestF1, 2 * found / (++accepted + matches));
    }
    // Rounded, so that the result states the threshold exactly.
    return logitOf(std::round(100 * std::max(0.3, bestF1 / 2)) / 100);
}

std::vector<bool> assignMatches(const Evidence& evidence, std::span<const float> logits,
                                float threshold, Relation relation)
{
    std::vector<std::size_t> order;
    for (std::size_t pair = 0; pair < logits.size(); ++pair) {
        if (logits[pair] >= threshold && logits[pair] != -INFINITY)
            order.push_back(pair);
    }
    std::stable_sort(order.begin(), order.end(), [&](std::size_t one, std::size_t other) {
        return logits[one] > logits[other];
    });
    std::vector<bool> isMatch(logits.size());
    std::vector<bool> isTaken(evidence.records.size());
    for (const std::size_t pair : order) {
        const auto [left, right] = evidence.candidates.pairs[pair];
        if ((isTaken[left] || isTaken[right]) && logits[pair] != INFINITY)
            continue;
        isMatch[pair] = true;
        isTaken[left] = relation.leftHasOne;
        isTaken[right] = relation.rightHasOne;
    }
    return isMatch;
}

} // namespace lathe
