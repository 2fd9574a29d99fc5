#pragma once

#include "engine/models/rocket.h"
#include "engine/runtime.h"
#include "engine/tensor_files.h"

namespace lathe {

/// Initial weights, drawn on the CPU from the seed alone so that they are the same on every device.
NamedTensors newNetworkWeights(const NetworkShape& shape, at::Device device, std::int64_t seed);
NamedTensors loadNetworkWeights(const NetworkShape& shape, at::Device device, const Path& folder);

/// A classifier's forward pass. An example's logits do not depend on the others in its batch.
class Network {
public:
    /// The network keeps references to `shape`, `weights` and `runtime`. A rocket's features are
    /// made from the weights, unless they are given.
    Network(const NetworkShape& shape, const NamedTensors& weights, const Runtime& runtime,
            double dropout, std::shared_ptr<const RocketFeatures> rocket = {});

    /// [rows, classes], in fp32.
    at::Tensor logits(const ExampleTensors& set, std::span<const std::size_t> rows,
                      const RandomCrop& crop = {}) const;
    /// [examples, classes], on the CPU in double precision. The ranks share the work. Throws Error
    /// for a logit that is not finite.
    at::Tensor logProbabilities(const ExampleTensors& set, const Progress& progress) const;

private:
    /// The weight of that name, cast to the runtime's precision.
    at::Tensor weight(const std::string& name) const
    {
        return m_weights.at(name).to(m_runtime.precision);
    }
    at::Tensor affine(const at::Tensor& values, const std::string& prefix) const;
    at::Tensor norm(const at::Tensor& values, const std::string& prefix) const;

    // The sequence encoders below map [rows, steps, channels] to the same layout. `real` is a
    // [rows, steps, 1] mask of the steps that are not padding, or undefined if there is no padding.
    at::Tensor stem(const ExampleBatch& batch) const;
    at::Tensor convolve(at::Tensor values, const at::Tensor& real) const;
    at::Tensor recur(at::Tensor values, const at::Tensor& lengths) const;
    at::Tensor recurOneWay(const at::Tensor& values, const std::string& prefix,
                           const std::string& direction) const;
    at::Tensor attend(at::Tensor values, const at::Tensor& real) const;

    const NetworkShape& m_shape;
    const NamedTensors& m_weights;
    const Runtime& m_runtime;
    double m_dropout;
    std::shared_ptr<const RocketFeatures> m_rocket;
};

} // namespace lathe
