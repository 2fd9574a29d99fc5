#pragma once

#include "data/datasets/classification/example_set.h"
#include "models/architectures/network_shape.h"

#include <ATen/ATen.h>

namespace lathe {

/// One batch of input to a classifier's Network.
struct ExampleBatch {
    /// [rows, inputs], or for sequences [rows, steps, inputs * patch], padded with zeros.
    at::Tensor values;
    at::Tensor lengths; ///< [rows] in steps; undefined when no row is padded
};

/// Examples whose frames are on the device already, so that a batch is one gather.
class ExampleTensors {
public:
    /// `inputs` must already be scaled by Features::apply().
    ExampleTensors(ExampleSet inputs, const NetworkShape& shape, at::Device device);

    const std::vector<LabelledExample>& examples() const { return m_examples; }
    const at::Tensor& frames() const { return m_frames; }
    ExampleBatch batch(std::span<const std::size_t> rows) const;
    at::Tensor labels(std::span<const std::size_t> rows) const;

private:
    std::vector<LabelledExample> m_examples;
    at::Tensor m_frames; ///< all frames, then one frame of zeros for padding
    std::size_t m_patch; ///< 0 for a network that reads no sequences
};

} // namespace lathe
