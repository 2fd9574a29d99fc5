#pragma once

#include "engine/training/adamw.h"
#include "logs/event_writer.h"
#include "runs/training_state.h"

#include <span>

namespace lathe {

/// What a job gives the training loop: weights, a loss and an evaluation.
class Trainer {
public:
    virtual ~Trainer() = default;

    /// The model's weights. Those that require gradients are trained; a checkpoint restores all.
    virtual const NamedTensors& weights() const = 0;
    virtual std::int64_t trainingRows() const = 0;
    /// The name of the metric that Validation::score holds, such as "f1".
    virtual std::string mainMetric() const = 0;

    /// For a job with classes, each one's weight in the loss of these rows. The loss of a whole
    /// batch is divided by their sum, however the batch is split up; without classes, by its rows.
    virtual std::vector<double> weightsByClass(std::span<const std::size_t>) const { return {}; }
    /// Whether rows affect one another's loss, as in-batch negatives do, so that the loop must not
    /// split a batch. Every rank then gets the whole batch, and picks its own shard.
    virtual bool needsWholeBatches() const { return false; }
    /// Accumulates `factor` times the gradient of the rows' summed loss, and returns that sum. The
    /// loop all-reduces both the gradients and the loss.
    virtual at::Tensor addGradients(std::span<const std::size_t> rows, std::int64_t step,
                                    double factor) = 0;
    /// Turns gradient checkpointing on or off. Only a job with a MemoryEstimate is asked to.
    virtual void setCheckpointing(bool) {}
    /// WeightAveraging::fraction, for a job that has that option.
    virtual double averagedFraction() const { return 0; }
    virtual SparseRule sparseRule() const { return {}; }

    /// Tensors other than weights that last from step to step. Checkpoints restore them in place.
    virtual NamedTensors carriedState() const { return {}; }
    /// Called once before training, with the step whose weights have been restored; 0 at first.
    virtual void startFrom(std::int64_t) {}
    /// Called after each update, outside the step's timing. Returns extra metrics to log.
    virtual MetricValues afterStep(std::int64_t) { return {}; }

    /// Evaluates on the validation split. All ranks call it, and rank 0's result is used.
    virtual Validation validate() = 0;

    /// Writes a folder that can be used on its own, with the weights in model.safetensors, and adds
    /// what is particular to the job to its sidecar.
    virtual void saveModel(const Path& folder, ModelSidecar& sidecar) const = 0;
    /// Adds what shows the results of a run that is stopped, to the checkpoint of a new best
    /// validation. It is no part of the model.
    virtual void saveValidation(const Path&, const Validation&) const {}
    /// Writes the predictions and returns the final metrics, once the best weights are restored.
    /// All ranks call it, and only rank 0 writes.
    virtual Json finish(const Validation& best) = 0;
};

/// A trainer whose gradients come from its loss, by autograd.
class AutogradTrainer : public Trainer {
public:
    /// The sum of the rows' losses.
    virtual at::Tensor loss(std::span<const std::size_t> rows, std::int64_t step) = 0;

    at::Tensor addGradients(std::span<const std::size_t> rows, std::int64_t step,
                            double factor) override
    {
        const at::Tensor sum = loss(rows, step);
        (sum * factor).backward();
        return sum.detach();
    }
};

} // namespace lathe
