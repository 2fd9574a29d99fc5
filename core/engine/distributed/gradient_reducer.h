#pragma once

#include "engine/distributed/ranks.h"
#include "engine/tensor_files.h"

namespace lathe {

/// All-reduces the weights' gradients over the ranks, in buckets, each as soon as the backward pass
/// has filled it. The buckets and their order are fixed, so the result is deterministic. A
/// gradient is a view of its bucket, so several ranks take no more memory each than one.
class GradientReducer {
public:
    /// `sparse` names the weight whose gradient is sparse, if there is one.
    GradientReducer(const NamedTensors& weights, const std::string& sparse, const Ranks& ranks);
    ~GradientReducer();
    GradientReducer(const GradientReducer&) = delete;
    GradientReducer& operator=(const GradientReducer&) = delete;

    /// Call before this rank's last backward pass of a step, so that the all-reduce overlaps it.
    void expectLastPass() { m_lastPass = true; }
    /// Waits for the all-reduce, sets each weight's gradient to the sum over the ranks, and returns
    /// the summed `loss`. A weight with no gradient on any rank is left without one. With one rank
    /// it returns `loss` without a device sync. A rank that ran out of memory passes an undefined
    /// loss; every rank then gets one, and must discard its gradients.
    at::Tensor finish(const at::Tensor& loss);

private:
    class Hook;
    struct Slot {
        at::Tensor weight;
        at::Tensor place; ///< the weight's view into its bucket
        std::size_t bucket = 0;
        bool isFilled = false;
    };
    struct Bucket {
        at::Tensor values;
        std::size_t slots = 0;
        std::size_t filled = 0;
    };

    void addBucket(std::span<const at::Tensor> weights);
    /// Moves the weight's gradient into its bucket. If it is `final`, the all-reduce of the buckets
    /// that are now ready starts.
    void collect(Slot& slot, bool final);
    void reduceSparse() const;

    const Ranks& m_ranks;
    std::vector<Slot> m_slots;
    std::vector<Bucket> m_buckets;
    std::vector<std::function<void()>> m_underWay; ///< waits for each started bucket, in order
    at::Tensor m_sparse;
    bool m_lastPass = false;
};

} // namespace lathe
