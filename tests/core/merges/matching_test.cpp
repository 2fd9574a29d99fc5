#include "merges/matching.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace lathe {
namespace {

/// Random scores in multiples of 0.25, so that ties are common and sums are exact.
std::vector<float> drawnScores()
{
    std::vector<float> scores(*rc::gen::inRange(0, 12));
    for (float& score : scores) {
        const int draw = *rc::gen::resize(100, rc::gen::inRange(-16, 17));
        score = draw < -12 ? forbidden : static_cast<float>(draw) / 4;
    }
    return scores;
}

/// Calls `visit(edges, sum)` for every legal choice, with the edges as bits.
template <typename Visitor>
void forEachChoice(const std::vector<float>& scores, Visitor&& visit)
{
    for (unsigned edges = 0; edges < 1U << scores.size(); ++edges) {
        double sum = 0;
        for (std::size_t e = 0; e < scores.size(); ++e)
            sum += (edges >> e & 1) != 0 ? scores[e] : 0;
        if ((edges & edges >> 1) == 0 && std::isfinite(sum))
            visit(edges, sum);
    }
}

} // namespace

RC_GTEST_PROP(Matching, TheBestChoiceIsTheHeaviestAndTiesKeepTheLaterBoundary, ())
{
    const std::vector<float> scores = drawnScores();
    std::pair<double, unsigned> best{-1, 0};
    forEachChoice(scores, [&](unsigned edges, double sum) {
        best = sum > best.first ? std::pair(sum, edges) : best;
    });
    const std::vector<std::uint8_t> chosen = bestMatching(scores);
    for (std::size_t e = 0; e < scores.size(); ++e)
        RC_ASSERT(chosen[e] == (best.second >> e & 1));
}

RC_GTEST_PROP(Matching, MarginalsAndTheirGradientEqualBruteForce, ())
{
    const std::vector<float> scores = drawnScores();
    std::vector<float> direction(scores.size());
    for (float& each : direction)
        each = static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-3, 4)));
    // The Jacobian is the covariance of the edges.
    double total = 0;
    double meanDot = 0;
    std::vector<double> mean(scores.size());
    std::vector<double> meanProduct(scores.size());
    forEachChoice(scores, [&](unsigned edges, double sum) {
        double dot = 0;
        for (std::size_t e = 0; e < scores.size(); ++e)
            dot += (edges >> e & 1) != 0 ? direction[e] : 0;
        total += std::exp(sum);
        meanDot += std::exp(sum) * dot;
        for (std::size_t e = 0; e < scores.size(); ++e) {
            mean[e] += (edges >> e & 1) * std::exp(sum);
            meanProduct[e] += (edges >> e & 1) * std::exp(sum) * dot;
        }
    });
    const SoftMatching soft(scores);
    RC_ASSERT(std::abs(soft.logPartition() - std::log(total)) < 1e-4);
    const std::vector<float> gradient = soft.backward(direction);
    for (std::size_t e = 0; e < scores.size(); ++e) {
        RC_ASSERT(std::abs(soft.marginals()[e] - mean[e] / total) < 1e-5);
        RC_ASSERT(std::abs(gradient[e] - (meanProduct[e] - mean[e] * meanDot / total) / total) <
                  1e-4);
    }
}

TEST(Matching, KeepsItsPrecisionOnALongPathAndWithHugeScores)
{
    std::vector<float> scores(1'000'000, 300);
    scores.insert(scores.end(), {forbidden, 1, 2, 1});
    const SoftMatching soft(scores);
    EXPECT_THAT(std::vector(soft.marginals().end() - 4, soft.marginals().end()),
                testing::Pointwise(testing::FloatNear(1e-6F),
                                   std::vector{0.0F, 0.476431F, 0.348299F, 0.476431F}));
    EXPECT_TRUE(
        std::ranges::all_of(soft.marginals(), [](float each) { return each >= 0 && each <= 1; }));
}

} // namespace lathe
