#pragma once

#include "engine/tensor_files.h"
#include "runs/training_state.h"

#include <span>

namespace lathe {

/// What a job gives the training loop: weights, a loss and an evaluation.
class Trainer {
public:
    virtual ~Trainer() = default;

    /// Those that require gradients are trained; all of them are restored from a checkpoint.
    virtual const NamedTensors& weights() const = 0;
    virtual std::int64_t trainingRows() const = 0;
    /// The name of the figure that Validation::score holds, such as "f1".
    virtual std::string mainFigure() const = 0;

    /// What the loss of a whole batch is divided by, however the batch is split up.
    virtual double totalWeight(std::span<const std::size_t> rows) const
    {
        return static_cast<double>(rows.size());
    }
    /// The sum of the rows' losses.
    virtual at::Tensor loss(std::span<const std::size_t> rows, std::int64_t step) = 0;
    /// Adds `factor` times the gradient of loss() to the weights' own, and gives loss().
    virtual at::Tensor addGradients(std::span<const std::size_t> rows, std::int64_t step,
                                    double factor)
    {
        const at::Tensor sum = loss(rows, step);
        (sum * factor).backward();
        return sum.detach();
    }
    virtual Validation validate() = 0;

    /// Writes a folder that can be used on its own, with the weights in model.safetensors.
    virtual void saveModel(const Path& folder, std::int64_t step,
                           const Validation& validation) const = 0;
    /// With the best weights in place: writes the predictions, and gives the final figures.
    virtual Json finish(const Validation& best) = 0;
};

} // namespace lathe
