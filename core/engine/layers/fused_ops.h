#pragma once

#include "engine/layers/packed_batch.h"

namespace lathe {

// Fused CPU operators for what a layer does between its matrix multiplications, each in one pass
// over memory. A `product` is the output of such a multiplication, in fp32 or bf16, before its bias
// is added. All else is fp32. Row lengths must be multiples of RowMath::lanes.

/// GELU(product + bias), in the product's type. Without gradients it overwrites the product.
at::Tensor biasedGelu(const at::Tensor& product, const at::Tensor& bias);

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

/// Self-attention within each packed sequence. `projections` has each token's query, key and value
/// side by side, or only the key and value when `firstQueries` gives one query for each sequence.
/// `bias` always has all three parts.
at::Tensor attendOnCpu(const at::Tensor& projections, const std::optional<at::Tensor>& firstQueries,
                       const at::Tensor& bias, const SequenceLayout& layout, std::int64_t heads,
                       double dropout);

} // namespace lathe
