#pragma once

#include "engine/models/example_tensors.h"
#include "engine/tensor_files.h"
#include "kernels/rocket_pass.h"

namespace lathe {

/// The features of the rocket architecture: random convolutions, pooled over time. They are
/// computed on the CPU, a batch at a time.
class RocketFeatures {
public:
    /// Copies the kernels out of `weights`.
    RocketFeatures(const NamedTensors& weights, std::int64_t channels);

    /// [rows, features] on the CPU, before they are standardised.
    at::Tensor operator()(const ExampleTensors& set, std::span<const std::size_t> rows) const;
    /// Has the set keep the features of all its examples, if they are few.
    void keepIn(ExampleTensors& set) const;

private:
    std::vector<RocketKernel> m_kernels;
    std::size_t m_mostDilation = 1;
};

/// Sets all of a rocket's weights from the training split. It draws the kernels, takes their biases
/// from quantiles of their outputs, and starts the head at the ridge regression of a sample.
void fitRocket(const NamedTensors& weights, ExampleTensors& train,
               const std::vector<float>& classWeights, std::int64_t seed);

} // namespace lathe
