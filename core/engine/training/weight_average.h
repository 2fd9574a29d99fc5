#pragma once

#include "engine/tensor_files.h"

namespace lathe {

/// A running average of the trained weights, which is what is validated and saved. With a
/// `fraction` of 0, it holds and does nothing.
class WeightAverage {
public:
    /// `fraction` is as in WeightAveraging. A half weighs each step by its number.
    WeightAverage(const NamedTensors& weights, double fraction);

    /// Call it after each step. To save time it skips most, but none that `isValidated`.
    void update(std::int64_t step, bool isValidated) const;
    /// Exchanges the values of the weights and of their averages.
    void swap() const;
    /// The tensors that are not in the model, which a checkpoint saves and restores in place.
    const NamedTensors& others() const { return m_others; }

private:
    double m_fraction;
    std::vector<std::pair<at::Tensor, at::Tensor>> m_pairs; ///< each weight and its average
    NamedTensors m_others;
};

} // namespace lathe
