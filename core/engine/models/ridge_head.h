#pragma once

#include "engine/layers/affine.h"

namespace lathe {

/// A linear classifier of few rows with many features: weighted ridge regression on targets of 1
/// and -1. Leave-one-out predictions choose its penalty, and the scale that makes its outputs
/// logits. `features` is [rows, features] on the CPU, with rows of about length 1.
Affine fitRidgeHead(const at::Tensor& features, const at::Tensor& labels,
                    const at::Tensor& rowWeights, std::int64_t classes);

} // namespace lathe
