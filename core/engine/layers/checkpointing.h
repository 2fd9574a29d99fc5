#pragma once

#include <ATen/ATen.h>

namespace lathe {

/// Gradient checkpointing: gives `function(input)`, but keeps only `input` for the backward pass,
/// which calls `function` again with the same random numbers. The gradients are the same, bit for
/// bit, also those of the weights that `function` uses. `input` must require a gradient.
at::Tensor checkpointed(std::function<at::Tensor(const at::Tensor&)> function,
                        const at::Tensor& input);

} // namespace lathe
