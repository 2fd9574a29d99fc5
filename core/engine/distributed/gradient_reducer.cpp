#include "engine/distributed/gradient_reducer.h"
#include <cstring>
#include <torch/csrc/autograd/function_hook.h>
#include <torch/csrc/autograd/variable.h>

namespace lathe {
namespace {

constexpr std::int64_t bucketValues = 1 << 22; // 16 MiB

/// The trainable weights' names, roughly in the order in which backward reaches them: layer 10
/// before layer 9, and the embeddings last.
std::vector<std::string> inBackwardOrder(const NamedTensors& weights)
{
    std::vector<std::string> names;
    for (const auto& [name, weight] : weights) {
        if (weight.requires_grad())
            names.push_back(name);
    }
    std::ranges::sort(names, [](const std::string& one, const std::string& other) {
        return strverscmp(one.c_str(), other.c_str()) > 0;
    });
    return names;
}

} // namespace

class GradientReducer::Hook : public torch::autograd::PostAccumulateGradHook {
public:
    Hook(GradientReducer& reducer, Slot& slot) : m_reducer(reducer), m_slot(slot) {}

    void operator()(const at::Tensor&) override { m_reducer.collect(m_slot, m_reducer.m_lastPass); }

private:
    GradientReducer& m_reducer;
    Slot& m_slot;
};

GradientReducer::GradientReducer(const NamedTensors& weights, const std::string& sparse,
                                 const Ranks& ranks)
    : m_ranks(ranks)
{
    if (ranks.count() == 1)
        return;
    std::vector<at::Tensor> members;
    std::int64_t values = 0;
    for (const std::string& name : inBackwardOrder(weights)) {
        const at::Tensor& weight = weights.at(name);
        if (name == sparse) {
            m_sparse = weight;
            continue;
        }
        if (values > 0 && values + weight.numel() > bucketValues) {
            addBucket(std::exchange(members, {}));
            values = 0;
        }
        members.push_back(weight);
        values += weight.numel();
    }
    addBucket(members);
    for (Slot& slot : m_slots)
        torch::autograd::impl::set_post_acc_grad_hooks(slot.weight,
                                                       std::make_unique<Hook>(*this, slot));
}

GradientReducer::~GradientReducer()
{
    for (const Slot& slot : m_slots)
        torch::autograd::impl::set_post_acc_grad_hooks(slot.weight, nullptr);
}

void GradientReducer::addBucket(std::span<const at::Tensor> weights)
{
    std::int64_t count = 0;
    for (const at::Tensor& weight : weights)
        count += weight.numel();
    const at::Tensor values = at::empty({count}, weights.front().options());
    std::int64_t first = 0;
    for (const at::Tensor& weight : weights) {
        m_slots.push_back({weight, values.narrow(0, first, weight.numel()).view(weight.sizes()),
                           m_buckets.size()});
        first += weight.numel();
    }
    m_buckets.push_back({values, weights.size()});
}

void GradientReducer::collect(Slot& slot, bool final)
{
    const c10::NoGradGuard noGradients;
    at::Tensor& gradient = slot.weight.mutable_grad();
    if (!gradient.defined())
        slot.place.zero_();
    else if (!gradient.is_same(slot.place))
        gradient = slot.place.copy_(gradient);
    if (!final)
        return;
    slot.isFilled = true;
    ++m_buckets[slot.bucket].filled;
    for (std::size_t next = m_underWay.size();
         next < m_buckets.size() && m_buckets[next].filled == m_buckets[next].slots; ++next)
        m_underWay.push_back(m_ranks.startAllReduce(m_buckets[next].values));
}

at::Tensor GradientReducer::finish(const at::Tensor& loss)
{
    m_lastPass = false;
    if (m_ranks.count() == 1)
        return loss;
    std::vector<double> sums;
    sums.reserve(m_slots.size() + 2);
    for (Slot& slot : m_slots) {
        if (!slot.isFilled)
            collect(slot, true);
        sums.push_back(slot.weight.grad().defined() ? 1 : 0);
    }
    sums.push_back(loss.defined() ? 0 : 1);
    sums.push_back(loss.defined() ? loss.item<double>() : 0);
    for (const auto& wait : std::exchange(m_underWay, {}))
        wait();
    m_ranks.allReduce(sums);

    for (std::size_t i = 0; i < m_slots.size(); ++i) {
        Slot& slot = m_slots[i];
        slot.weight.mutable_grad() = sums[i] > 0 ? slot.place : at::Tensor();
        slot.isFilled = false;
        m_buckets[slot.bucket].filled = 0;
    }
    if (sums[m_slots.size()] > 0)
        return {};
    if (m_sparse.defined())
        reduceSparse();
    return at::scalar_tensor(sums.back(), at::kDouble);
}

void GradientReducer::reduceSparse() const
{
    const at::Tensor own = m_sparse.grad();
    const at::Tensor rows = m_ranks.allGather(
        own.defined() ? own.indices()[0] : at::empty({0}, m_sparse.options().dtype(at::kLong)));
    const at::Tensor values =
        m_ranks.allGather(own.defined() ? own.values() : m_sparse.detach().narrow(0, 0, 0));
    if (rows.numel() > 0)
        m_sparse.mutable_grad() =
            at::_sparse_coo_tensor_unsafe(rows.unsqueeze(0), values, m_sparse.sizes(),
                                          values.options().layout(at::kSparse))
                .coalesce();
}

} // namespace lathe
