#pragma once

#include <ATen/ATen.h>

namespace lathe {

/// A linear layer without a bias, with its weight in the format that multiplies fastest on this
/// CPU. When constructed with gradients off, the weight is prepacked once for all batches.
class Projection {
public:
    /// `precision` is fp32, bf16, or without gradients int8, in which each row of the weight and of
    /// the values has a scale of its own.
    Projection(const at::Tensor& weight, at::ScalarType precision);

    /// values * weight^T. The result is bf16 if the precision is bf16, and otherwise fp32.
    at::Tensor operator()(const at::Tensor& values) const;

private:
    at::ScalarType m_precision;
    at::Tensor m_weight;
    std::int64_t m_packedOutputs = 0; ///< the weight's rows if it is in MKL's format, else 0
    at::Tensor m_scales;              ///< the quantisation scale of each row of an int8 weight
};

} // namespace lathe
