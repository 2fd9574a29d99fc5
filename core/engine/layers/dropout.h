#pragma once

#include <ATen/ATen.h>

namespace lathe {

/// Zeroes each value with that probability and scales up the rest, using the device's generator.
at::Tensor applyDropout(const at::Tensor& values, double probability);

/// Draws a number from LibTorch's CPU generator, to seed the dropout masks of one call.
std::int64_t drawDropoutKey();

} // namespace lathe
