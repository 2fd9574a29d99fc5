#pragma once

#include <ATen/ATen.h>

namespace lathe {

using CheckpointedFunction =
    std::function<at::Tensor(const at::Tensor& input, const at::Tensor& shared)>;

/// Gradient checkpointing: gives `function(input, shared)`, but keeps only those two for the
/// backward pass, which calls `function` again with the same random numbers. The gradients are the
/// same, bit for bit, also those of the weights that `function` uses. `input` must require a
/// gradient. `shared`, which may be undefined, is for what several such calls use.
at::Tensor checkpointed(CheckpointedFunction function, const at::Tensor& input,
                        const at::Tensor& shared);

} // namespace lathe
