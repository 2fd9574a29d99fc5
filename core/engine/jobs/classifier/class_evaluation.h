#pragma once

#include "engine/runtime.h"
#include "jobs/classifier/class_options.h"
#include "jobs/classifier/class_predictions.h"
#include "runs/training_state.h"

namespace lathe {

/// The labels' side of a job that predicts classes: its weighted loss, metrics and predictions.
class ClassEvaluation {
public:
    struct Split {
        std::vector<LabelledExample> examples;
        std::vector<std::uint64_t> keys; ///< of the examples' inputs
    };
    /// Gives [examples, classes] for the split with that index, on the CPU in double precision.
    using LogProbabilities = std::function<at::Tensor(std::size_t split, const Progress&)>;

    /// `splits` are train, validation, and test if there is one. `labelNames` has the classes, then
    /// the labels that training does not have.
    ClassEvaluation(std::vector<Split> splits, std::vector<std::string> labelNames,
                    std::size_t classes, const ClassLoss& loss, at::Device device);

    const std::vector<float>& classWeights() const { return m_classWeights; }
    /// As Trainer::weightsByClass(), for rows of the training split.
    std::vector<double> weightsByClass(std::span<const std::size_t> rows) const;
    at::Tensor summedLoss(const at::Tensor& logits, const at::Tensor& labels) const;

    Validation validate(const LogProbabilities& score);
    /// As Trainer::saveValidation().
    void saveValidation(const Path& checkpoint) const;
    /// As Trainer::finish().
    Json finish(const RunContext& run, const LogProbabilities& score) const;

private:
    struct Measured;

    /// Leaves out the rows that are marked in `leftOut`, which may be empty.
    Measured measure(std::size_t split, const at::Tensor& scores,
                     const std::vector<bool>& leftOut = {}) const;

    std::vector<std::int32_t> m_trainingLabels;
    std::vector<std::vector<LabelledExample>> m_examples; ///< by split; none for training
    std::vector<std::vector<bool>> m_overlaps; ///< for each split, the rows also in training
    std::vector<std::string> m_labelNames;
    double m_smoothing;
    std::vector<float> m_classWeights;
    at::Tensor m_classWeightsOnDevice;
    ClassPredictions m_validated; ///< of the last validation
};

} // namespace lathe
