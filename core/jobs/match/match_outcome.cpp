#include "jobs/match/match_outcome.h"

namespace lathe {

double scoreOf(float logit, float threshold)
{
    constexpr double scale = 1e6;
    const auto millionths = [](double value) { return std::round(scale / (1 + std::exp(-value))); };
    return (logit < threshold ? std::min(millionths(logit), millionths(threshold) - 1)
                              : millionths(logit)) /
           scale;
}

} // namespace lathe
