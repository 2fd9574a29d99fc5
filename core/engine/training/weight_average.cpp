#include "engine/training/weight_average.h"

namespace lathe {

WeightAverage::WeightAverage(const NamedTensors& weights, double fraction) : m_fraction(fraction)
{
    for (const auto& [name, weight] : weights) {
        if (fraction > 0 && weight.requires_grad())
            m_pairs.emplace_back(weight.detach(),
                                 m_others[name + ".trained"] = at::zeros_like(weight));
    }
}

void WeightAverage::update(std::int64_t step, bool isValidated) const
{
    constexpr std::int64_t interval = 8;
    if (m_pairs.empty() || (step > interval && step % interval != 0 && !isValidated))
        return;
    const double rate = std::min(1.0, interval / (m_fraction * static_cast<double>(step)));
    for (const auto& [weight, average] : m_pairs)
        average.lerp_(weight, rate);
}

void WeightAverage::swap() const
{
    for (const auto& [weight, average] : m_pairs) {
        const at::Tensor kept = weight.clone();
        weight.copy_(average);
        average.copy_(kept);
    }
}

} // namespace lathe
