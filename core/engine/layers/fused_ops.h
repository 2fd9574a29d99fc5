#pragma once

#include <ATen/ATen.h>

namespace lathe {

// Fused CPU operators for what a layer does between its matrix multiplications, each in one pass
// over memory. A `product` is the output of such a multiplication, in fp32 or bf16, before its bias
// is added. All else is fp32. Row lengths must be multiples of RowMath::lanes.

/// GELU(product + bias), in the product's type. Without gradients it overwrites the product.
at::Tensor biasedGelu(const at::Tensor& product, const at::Tensor& bias);

/// GELU of the first half of each row, times its second half, in the product's type.
at::Tensor gatedGelu(const at::Tensor& product);

/// The weights and settings of addAndNormalize().
struct ResidualNorm {
    at::Tensor bias;
    at::Tensor gain;
    at::Tensor shift;
    double epsilon = 0;
    double dropout = 0;
};

/// LayerNorm(residual + dropout(product + bias))
at::Tensor addAndNormalize(const at::Tensor& product, const at::Tensor& residual,
                           const ResidualNorm& norm);

} // namespace lathe
