#include "engine/training/adamw.h"

namespace lathe {
namespace {

AdamStep tableStep(const TrainingOptions& options, std::int64_t update, double learningRate,
                   double decay, double gradientFactor)
{
    const auto single = [](double value) { return static_cast<float>(value); };
    return {single(options.beta1),
            single(options.beta2),
            single(options.epsilon),
            single(1 - learningRate * decay),
            single(learningRate / (1 - std::pow(options.beta1, update))),
            single(1 / std::sqrt(1 - std::pow(options.beta2, update))),
            single(gradientFactor)};
}

} // namespace

AdamW::AdamW(const NamedTensors& weights, const TrainingOptions& options, const SparseRule& sparse)
    : m_options(options), m_groups{Group{options.weightDecay},
                                   Group{options.decayBiases ? options.weightDecay : 0},
                                   Group{sparse.decay, sparse.learningRateFactor}}
{
    for (const auto& [name, weight] : weights) {
        if (!weight.requires_grad())
            continue;
        const TableAdamW* table =
            name == sparse.weight && !sparse.isLazy ? &m_table.emplace(weight) : nullptr;
        const at::Tensor mean = m_moments[name + ".mean"] =
            table != nullptr ? table->mean() : at::zeros_like(weight);
        const at::Tensor square = m_moments[name + ".square"] =
            table != nullptr ? table->square() : at::zeros_like(weight);
        m_groups[name == sparse.weight ? 2
                 : weight.dim() > 1    ? 0
                                       : 1]
            .slots.push_back({weight, mean, square});
    }
}

std::vector<AdamW::Slot> AdamW::activeSlots(const Group& group)
{
    std::vector<Slot> active;
    for (const Slot& slot : group.slots) {
        const at::Tensor& gradient = slot.weight.grad();
        if (gradient.defined() && gradient.is_sparse()) {
            const at::Tensor rows = gradient.indices()[0];
            active.push_back({slot.weight.index_select(0, rows), slot.mean.index_select(0, rows),
                              slot.square.index_select(0, rows), gradient.values()});
        } else if (gradient.defined()) {
            active.push_back({slot.weight, slot.mean, slot.square, gradient});
        }
    }
    return active;
}

double AdamW::gradientNorm() const
{
    std::vector<at::Tensor> gradients;
    for (const Group& group : m_groups) {
        for (const Slot& slot : group.slots) {
            if (const at::Tensor& gradient = slot.weight.grad(); gradient.defined())
                gradients.push_back(gradient.is_sparse() ? gradient.values() : gradient);
        }
    }
    return at::stack(at::_foreach_norm(gradients)).norm().item<double>();
}

void AdamW::step(std::int64_t update, double learningRate, double gradientFactor)
{
    const c10::NoGradGuard noGradients;
    for (const Group& group : m_groups) {
        if (m_table && &group == &m_groups.back()) {
            m_table->step(tableStep(m_options, update, learningRate * group.learningRateFactor,
                                    group.decay, gradientFactor));
            continue;
        }
        const std::vector<Slot> active = activeSlots(group);
        if (active.empty())
            continue;
        const auto all = [&](at::Tensor Slot::*member) {
            std::vector<at::Tensor> tensors(active.size());
            std::ranges::transform(active, tensors.begin(), member);
            return tensors;
        };
        const at::TensorOptions options = active.front().weight.options();
        const std::vector<at::Tensor> counts(active.size(), at::full({}, update, options));
        std::optional<at::Tensor> divisor;
        if (gradientFactor != 1)
            divisor = at::full({}, 1 / gradientFactor, options);
        at::_fused_adamw_(all(&Slot::weight), all(&Slot::gradient), all(&Slot::mean),
                          all(&Slot::square), {}, counts, learningRate * group.learningRateFactor,
                          m_options.beta1, m_options.beta2, group.decay, m_options.epsilon, false,
                          false, divisor);
        if (const Slot& table = group.slots.front(); &group == &m_groups.back()) {
            for (at::Tensor Slot::*member : {&Slot::weight, &Slot::mean, &Slot::square})
                (table.*member)
                    .index_copy_(0, table.weight.grad().indices()[0], active.front().*member);
        }
    }
}

void AdamW::clearGradients()
{
    for (const Group& group : m_groups) {
        for (const Slot& slot : group.slots)
            slot.weight.mutable_grad().reset();
    }
}

} // namespace lathe
