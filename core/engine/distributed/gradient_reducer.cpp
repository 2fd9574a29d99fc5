#include "engine/distributed/gradient_reducer.h"
#include <cstring>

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
    for (Slot& slot : m_slots) {
        slot.hook = slot.weight.register_hook([this, own = &slot](const at::Tensor& gradient) {
            if (m_lastPass)
                fill(*own, gradient);
        });
    }
}

GradientReducer::~GradientReducer()
{
    for (const Slot& slot : m_slots)
        slot.weight.remove_hook(slot.hook);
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

void GradientReducer::fill(Slot& slot, const at::Tensor& more)
{
    const c10::NoGradGuard noGradients;
    const at::Tensor& before = slot.weight.grad();
    if (before.defined() && more.defined())
        at::add_out(slot.place, before, more);
    else if (before.defined() || more.defined())
        slot.place.copy_(before.defined() ? before : more);
    else
        slot.place.zero_();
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
    sums.reserve(m_slots.size() + 1);
    for (Slot& slot : m_slots) {
        if (!slot.isFilled)
            fill(slot, {});
        sums.push_back(slot.weight.grad().defined() ? 1 : 0);
    }
    sums.push_back(loss.item<double>());
    for (const auto& wait : std::exchange(m_underWay, {}))
        wait();
    m_ranks.allReduce(sums);

    for (std::size_t i = 0; i < m_slots.size(); ++i) {
        Slot& slot = m_slots[i];
        slot.weight.mutable_grad() = sums[i] > 0 ? slot.place : at::Tensor();
        slot.isFilled = false;
        m_buckets[slot.bucket].filled = 0;
    }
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
