#include "merges/matching.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lathe {

std::vector<std::uint8_t> bestMatching(std::span<const float> scores)
{
    std::vector<std::uint8_t> chosen(scores.size());
    float gain = 0; // how much the best prefix's score gains from its last token
    for (std::size_t e = 0; e < scores.size(); ++e) {
        chosen[e] = scores[e] > gain ? 1 : 0;
        gain = std::max(0.0F, scores[e] - gain);
    }
    for (std::size_t e = scores.size(); e-- > 1;)
        chosen[e - 1] &= ~chosen[e];
    return chosen;
}

SoftMatching::SoftMatching(std::span<const float> scores)
    : m_taken(scores.size()), m_marginals(scores.size())
{
    float gain = 0;
    for (std::size_t e = 0; e < scores.size(); ++e) {
        const float odds = scores[e] - std::exchange(gain, 0);
        if (odds == forbidden)
            continue;
        const float small = std::exp(-std::abs(odds));
        m_taken[e] = (odds > 0 ? 1 : small) / (1 + small);
        gain = std::max(odds, 0.0F) + std::log1p(small);
        m_logPartition += gain;
    }
    float next = 0;
    for (std::size_t e = scores.size(); e-- > 0;)
        next = m_marginals[e] = m_taken[e] * (1 - next);
}

std::vector<float> SoftMatching::backward(std::span<const float> gradient) const
{
    std::vector<float> result(gradient.begin(), gradient.end());
    for (std::size_t e = 1; e < result.size(); ++e)
        result[e] -= m_taken[e - 1] * result[e - 1];
    float next = 0;
    for (std::size_t e = result.size(); e-- > 0;)
        next = result[e] = result[e] * m_marginals[e] * (1 - m_taken[e]) - next * m_taken[e];
    return result;
}

} // namespace lathe
