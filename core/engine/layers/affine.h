#pragma once

#include "engine/tensor_files.h"
#include "models/architectures/encoder_config.h"

namespace lathe {

/// The tensors of a Module. Those that it lacks are undefined.
struct Affine {
    static Affine of(const NamedTensors& weights, const Module& module,
                     const std::string& prefix = {});

    Affine in(at::ScalarType type) const;
    /// As a linear layer, in the weight's type.
    at::Tensor project(const at::Tensor& values) const;
    /// As a layer norm. One without a weight leaves the values as they are.
    at::Tensor normalize(const at::Tensor& values, double epsilon) const;

    at::Tensor weight;
    at::Tensor bias;
};

at::Tensor activated(const at::Tensor& values, Activation activation);

} // namespace lathe
