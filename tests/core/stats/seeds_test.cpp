#include "base/random.h"
#include "stats/seeds.h"

#include <gtest/gtest.h>

namespace lathe {
namespace {

TEST(Seeds, StudentsQuantilesAreThoseOfTheTables)
{
    for (const auto& [freedom, quantile] :
         {std::pair(1.0, 12.7062), {2.0, 4.3027}, {5.0, 2.5706}, {30.0, 2.0423}, {1e6, 1.96}})
        EXPECT_NEAR(studentQuantile(0.975, freedom), quantile, 1e-4);
}

TEST(Seeds, EqualOptionsRarelyGetAVerdictHoweverMuchTheirSeedsDiffer)
{
    Random random{1};
    int verdicts = 0;
    for (int trial = 0; trial < 100; ++trial) {
        std::array<std::vector<ModelPredictions>, 2> groups{
            std::vector<ModelPredictions>(1 + trial % 3), std::vector<ModelPredictions>(3)};
        for (std::vector<ModelPredictions>& group : groups) {
            for (ModelPredictions& model : group) {
                const double accuracy = 0.5 + 0.2 * (random.uniform() + random.uniform());
                model.labels.assign(500, 1);
                std::generate_n(std::back_inserter(model.predictions), 500,
                                [&] { return random.chance(accuracy) ? 1 : 0; });
            }
        }
        verdicts += seedsTest(groups, false, PairedMetric::Accuracy, 0, {}).verdict() ==
                            PairedTest::Verdict::CannotTell
                        ? 0
                        : 1;
    }
    EXPECT_LE(verdicts, 10);
}

} // namespace
} // namespace lathe
