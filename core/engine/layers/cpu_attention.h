#pragma once

#include "engine/layers/attention.h"

namespace lathe {

/// attend() in one fused CPU kernel. `projections` has each token's query, key and value side by
/// side, or only the key and value when `firstQueries` is defined and gives one query for each
/// sequence. They are in fp32 or bf16, and without `bias`, which always has all three parts.
at::Tensor attendOnCpu(const at::Tensor& projections, const at::Tensor& firstQueries,
                       const at::Tensor& bias, const SequenceLayout& layout,
                       const AttentionOptions& options);

} // namespace lathe
