#include "linkage/scores/rivals.h"

namespace lathe {

std::vector<RivalCosts> rivalCosts(std::span<const RecordPair> pairs, std::span<const float> logits,
                                   std::size_t records, Relation relation)
{
    // Pairs that are all but impossible change no sum, and most pairs are such.
    constexpr float negligible = -7;
    constexpr float certain = 25; // so that a sum less one of its terms is still exact enough
    struct Contender {
        std::size_t pair = 0;
        double odds = 0;
        std::array<double, 2> claims{}; ///< on each record: the odds, less the other's rivals
        std::array<double, 2> rivals{};
    };
    std::vector<Contender> contenders;
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
        if (logits[pair] > negligible)
            contenders.push_back({pair, std::exp(double{std::min(logits[pair], certain)})});
    }
    const auto recordOf = [&](std::size_t pair, std::size_t side) {
        return side == 0 ? pairs[pair].left : pairs[pair].right;
    };
    const std::array isLimited{relation.leftHasOne, relation.rightHasOne};
    std::vector<double> claimed(records);
    for (int round = 0; round < (relation == oneToOne ? 8 : 1); ++round) {
        for (const std::size_t side : {0, 1}) {
            if (!isLimited[side])
                continue;
            for (const Contender& each : contenders)
                claimed[recordOf(each.pair, side)] = 0;
            for (Contender& each : contenders) {
                each.claims[side] = each.odds / (1 + each.rivals[1 - side]);
                claimed[recordOf(each.pair, side)] += each.claims[side];
            }
            for (Contender& each : contenders)
                each.rivals[side] = claimed[recordOf(each.pair, side)] - each.claims[side];
        }
    }
    std::vector<float> costs(records);
    for (std::size_t record = 0; record < records; ++record)
        costs[record] = static_cast<float>(std::log1p(claimed[record]));
    std::vector<RivalCosts> result(pairs.size());
    for (std::size_t pair = 0; pair < pairs.size(); ++pair)
        result[pair] = {costs[pairs[pair].left], costs[pairs[pair].right]};
    for (const Contender& each : contenders)
        result[each.pair] = {static_cast<float>(std::log1p(each.rivals[0])),
                             static_cast<float>(std::log1p(each.rivals[1]))};
    return result;
}

} // namespace lathe
