#include "linkage/decisions/doubt.h"

#include "linkage/scores/rivals.h"

namespace lathe {

std::vector<std::uint32_t> Doubts::byWorth() const
{
    struct Doubt {
        std::uint64_t link = 0;
        float ownLogit = 0;
        float logWorth = 0;
        std::uint32_t pair = 0;
    };
    const Candidates& candidates = evidence.candidates;
    const std::vector<float> own =
        evidence.weights.logits(evidence.records, candidates, evidence.workers);
    // In a large job, pairs this far from the threshold are too many to sort and never reached.
    const float farthest = candidates.size() > 100'000 ? 10 : INFINITY;
    std::vector<Doubt> doubts;
    for (std::uint32_t pair = 0; pair < logits.size(); ++pair) {
        const float distance = std::abs(logits[pair] - threshold);
        if (!(distance < farthest))
            continue;
        const RecordPair records = candidates.pairs[pair];
        Doubt doubt{RecordPair::of(evidence.records.distinctOf[records.left],
                                   evidence.records.distinctOf[records.right])
                        .key(),
                    own[pair], -distance - std::log1p(std::exp(-distance)), pair};
        if (clustering != nullptr) {
            const auto [one, other] = clustering->groupsOf(records);
            doubt.link = RecordPair::of(one.back(), other.back()).key();
            doubt.logWorth += 0.75F * std::log(static_cast<float>(one.size() * other.size()));
        }
        doubts.push_back(doubt);
    }
    std::stable_sort(doubts.begin(), doubts.end(), [](const Doubt& one, const Doubt& other) {
        return one.link != other.link ? one.link < other.link : one.ownLogit > other.ownLogit;
    });
    doubts.erase(
        std::unique(doubts.begin(), doubts.end(),
                    [](const Doubt& one, const Doubt& other) { return one.link == other.link; }),
        doubts.end());
    std::stable_sort(doubts.begin(), doubts.end(), [](const Doubt& one, const Doubt& other) {
        return one.logWorth > other.logWorth;
    });
    std::vector<std::uint32_t> pairs(doubts.size());
    std::ranges::transform(doubts, pairs.begin(), &Doubt::pair);
    return pairs;
}

std::vector<std::uint32_t> Doubts::forReview(std::size_t count) const
{
    constexpr std::size_t spacing = 200; // about one sitting
    std::vector<std::uint32_t> waiting = byWorth();
    waiting.resize(std::min(waiting.size(), 2 * count));
    const int mostPerSitting = clustering == nullptr ? 1 : 3;
    std::vector<std::uint32_t> order;
    while (!waiting.empty() && order.size() < count) {
        std::unordered_map<std::uint32_t, int> asked;
        const std::size_t full = std::min(order.size() + spacing, count);
        std::erase_if(waiting, [&](std::uint32_t pair) {
            RecordPair about = evidence.candidates.pairs[pair];
            if (clustering != nullptr)
                about = {clustering->clusterOf()[about.left], clustering->clusterOf()[about.right]};
            if (order.size() == full || asked[about.left] >= mostPerSitting ||
                asked[about.right] >= mostPerSitting)
                return false;
            ++asked[about.left];
            asked[about.right] += about.left != about.right;
            order.push_back(pair);
            return true;
        });
    }
    return order;
}

} // namespace lathe
