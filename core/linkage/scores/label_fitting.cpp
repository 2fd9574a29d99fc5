#include "linkage/scores/label_fitting.h"

#include "base/random.h"
#include "linkage/scores/rivals.h"

namespace lathe {
namespace {

constexpr std::size_t mostExamples = 20'000;

/// The weight of a label that says yes. A list of known matches was chosen by the answer, not by
/// the score, so it would teach that every pair in doubt is a match. Such a list shows by its many
/// pairs that were never in doubt, and then counts only in proportion to the labels that say no.
float weightOfYes(const Candidates& candidates, std::span<const float> logits,
                  std::span<const PairLabel> labels)
{
    float noes = 0;
    float sure = 0;
    float doubted = 0;
    for (const auto& [pair, isMatch] : labels)
        ++(!isMatch ? noes : logits[candidates.find(pair).value()] < 2 ? doubted : sure);
    return sure < 0.3F * (sure + doubted) ? 1 : std::min(1.0F, 5 * noes / (doubted + 1));
}

} // namespace

std::vector<float> fitToLabels(const Candidates& candidates, std::span<const float> logits,
                               std::span<const PairLabel> labels,
                               const CandidateDescriber& describe, std::span<const float> spreads)
{
    LogisticExamples examples;
    std::vector<Term> features;
    const auto add = [&](std::size_t pair, float probability, float weight) {
        examples.targets.push_back({describe(pair, features), probability, weight});
        examples.features.add(features);
    };
    const float yesWeight = weightOfYes(candidates, logits, labels);
    const std::size_t used = std::min(labels.size(), mostExamples);
    for (std::size_t draw = 0; draw < used; ++draw) {
        const auto [pair, isMatch] = labels[draw * labels.size() / used];
        add(candidates.find(pair).value(), isMatch ? 1 : 0, isMatch ? yesWeight : 1);
    }
    // Labels are mostly of pairs in doubt. Pairs that are not in doubt keep a correction that fits
    // the labels from upsetting them.
    constexpr float sureLogit = 5;
    constexpr float anchorWeight = 0.07F;
    Random random{1};
    std::array<int, 2> anchors{};
    for (int draw = 0; draw < 20'000; ++draw) {
        const std::size_t pair = random.below(candidates.size());
        if (std::abs(logits[pair]) > sureLogit && ++anchors[logits[pair] > 0] <= 500)
            add(pair, sigmoid(logits[pair]), anchorWeight);
    }
    return fitLogistic(examples, spreads);
}

} // namespace lathe
