#pragma once

#include "engine/tensor_files.h"
#include "merges/compiled_table.h"

namespace lathe {

/// The trainable weights of a merge model. A hash bucket has a row only if some pair maps to it,
/// since the other rows would stay 0.
class MergeNetwork {
public:
    /// `base` must outlive this object.
    MergeNetwork(const MergeBase& base, at::Device device, double standardDeviation, double bias,
                 std::int64_t seed);

    const MergeBase& base() const { return m_base; }
    const NamedTensors& weights() const { return m_weights; }
    const at::Tensor& weight(const char* name) const { return m_weights.at(name); }
    std::int64_t rowOf(std::size_t pair) const { return m_rowOfPair[pair]; }
    std::int64_t rows() const { return m_rows; }

    at::Tensor onDevice(const std::vector<std::int64_t>& values) const
    {
        return at::tensor(values).to(m_device);
    }
    /// The low-rank term of each pair's score. `left` and `right` are row indices into `vectors`.
    at::Tensor lowRankScores(const at::Tensor& vectors, const at::Tensor& left,
                             const at::Tensor& right) const;

    PairScores pairScores() const;
    CompiledTable compile(const PairScores& scores) const;

private:
    const MergeBase& m_base;
    at::Device m_device;
    std::vector<std::int64_t> m_rowOfPair;
    std::int64_t m_rows = 0;
    NamedTensors m_weights;
};

/// Copies an fp32 tensor's values to the host.
std::vector<float> floatsOf(const at::Tensor& tensor);

} // namespace lathe
