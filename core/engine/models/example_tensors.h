#pragma once

#include "data/datasets/classification/features.h"
#include "models/architectures/network_shape.h"

#include <ATen/ATen.h>

namespace lathe {

/// One batch of input to a classifier's Network.
struct ExampleBatch {
    /// [rows, inputs], or for sequences [rows, steps, inputs * patch], padded with zeros.
    at::Tensor values;
    at::Tensor lengths; ///< [rows] in steps; undefined when no row is padded
};

/// Cuts a random part of up to `fraction` off the ends of each sequence of a training step.
struct RandomCrop {
    double fraction = 0;
    std::int64_t seed = 0;
    std::int64_t step = 0;

    LabelledExample operator()(LabelledExample example, std::size_t row) const;
};

/// Examples in the form from which batches are made fastest. Sequences are encoded once and kept on
/// the device, so that a batch is one gather. Rows are encoded a batch at a time.
class ExampleTensors {
public:
    ExampleTensors(ExampleSet set, const Features& features, const ExampleSchema& schema,
                   const NetworkShape& shape, at::Device device);

    const std::vector<LabelledExample>& examples() const { return m_set.examples; }
    std::int64_t width() const { return m_width; }
    /// Writes a row's width() inputs, for a network that reads no sequences.
    void writeInputs(std::size_t row, float* inputs) const;
    /// [steps, width()], for a rocket.
    std::span<const float> framesOf(std::size_t row) const
    {
        return m_set.valuesOf(examples()[row]);
    }
    ExampleBatch batch(std::span<const std::size_t> rows, const RandomCrop& crop = {}) const;
    at::Tensor labels(std::span<const std::size_t> rows) const;

    at::Tensor keptFeatures; ///< a rocket's, of every example; undefined unless they are kept

private:
    ExampleBatch sequences(std::span<const std::size_t> rows, const RandomCrop& crop) const;

    at::Device m_device;
    std::int64_t m_width;
    std::size_t m_patch;                   ///< 0 for a network that reads no patches
    ExampleSet m_set;                      ///< without frames, if those are in m_frames
    std::optional<FrameEncoder> m_encoder; ///< for frames of m_set that are only scaled
    at::Tensor m_frames;                   ///< of all sequences, then one of zeros for padding
};

} // namespace lathe
