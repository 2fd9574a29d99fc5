#include "jobs/weight_averaging.h"

namespace lathe {
namespace {

constexpr const char* weightAveragingKey = "training.weight_averaging";
constexpr std::int64_t leastAveragedSteps = 400;

} // namespace

void WeightAveraging::describe(OptionSet& set, const Message& usual)
{
    set.add(weightAveragingKey, &fraction, msg("Weight averaging"),
            sentences({msg("The model is a running average of the weights, over about this "
                           "fraction of the steps so far. 0 is off, as it is by default under "
                           "400 steps."),
                       usual}))
        .range(0, 1)
        .advanced();
}

void WeightAveraging::setDefault(double usual, const Job& given, std::int64_t steps)
{
    if (!given.givenValues().contains(weightAveragingKey) && given.rules() == DataRules::Current &&
        steps >= leastAveragedSteps)
        fraction = usual;
}

} // namespace lathe
