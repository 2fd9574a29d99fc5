#include "engine/adamw.h"

namespace lathe {

AdamW::AdamW(const NamedTensors& weights, const TrainingOptions& options)
    : m_options(options), m_groups{Group{options.weightDecay},
                                   Group{options.decayBiases ? options.weightDecay : 0}}
{
    for (const auto& [name, weight] : weights) {
        if (!weight.requires_grad())
            continue;
        Group& group = m_groups[weight.dim() > 1 ? 0 : 1];
        group.weights.push_back(weight);
        group.means.push_back(m_moments[name + ".mean"] = at::zeros_like(weight));
        group.squares.push_back(m_moments[name + ".square"] = at::zeros_like(weight));
    }
}

std::vector<at::Tensor> AdamW::gradientsOf(const Group& group)
{
    std::vector<at::Tensor> gradients(group.weights.size());
    std::ranges::transform(group.weights, gradients.begin(),
                           [](const at::Tensor& weight) { return weight.grad(); });
    return gradients;
}

double AdamW::gradientNorm() const
{
    std::vector<at::Tensor> norms;
    for (const Group& group : m_groups)
        std::ranges::move(at::_foreach_norm(gradientsOf(group)), std::back_inserter(norms));
    return at::stack(norms).norm().item<double>();
}

void AdamW::step(std::int64_t update, double learningRate, double gradientFactor)
{
    const c10::NoGradGuard noGradients;
    for (const Group& group : m_groups) {
        const at::TensorOptions options = group.weights.front().options();
        const std::vector<at::Tensor> counts(group.weights.size(), at::full({}, update, options));
        std::optional<at::Tensor> divisor;
        if (gradientFactor != 1)
            divisor = at::full({}, 1 / gradientFactor, options);
        at::_fused_adamw_(group.weights, gradientsOf(group), group.means, group.squares, {}, counts,
                          learningRate, m_options.beta1, m_options.beta2, group.decay,
                          m_options.epsilon, false, false, divisor);
    }
}

void AdamW::clearGradients()
{
    for (const Group& group : m_groups) {
        for (const at::Tensor& weight : group.weights)
            weight.mutable_grad().reset();
    }
}

} // namespace lathe
