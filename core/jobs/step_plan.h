#pragma once

#include "options/check_report.h"
#include "options/shared_options.h"

namespace lathe {

/// The batch, learning rate and validation schedule of each optimiser step. Steps count from 1.
/// Nothing depends on earlier steps, so a run can resume at any step.
class StepPlan {
public:
    StepPlan(const TrainingOptions& options, std::int64_t rows, std::int64_t seed);

    std::int64_t stepsPerEpoch() const { return m_stepsPerEpoch; }
    std::int64_t totalSteps() const { return m_totalSteps; }

    std::int64_t warmupSteps() const;
    void describeIn(CheckReport& report) const;

    /// The learning rate of a step. The linear schedule matches Transformers', which starts at 0.
    /// The cosine schedule peaks at the last warm-up step, and always has at least one such step.
    double learningRate(std::int64_t step) const;
    bool validatesAfter(std::int64_t step) const;
    bool endsAnEpoch(std::int64_t step) const { return step % m_stepsPerEpoch == 0; }
    std::vector<std::size_t> rowsOf(std::int64_t step);

private:
    TrainingOptions m_options;
    std::int64_t m_rows;
    std::int64_t m_seed;
    std::int64_t m_stepsPerEpoch;
    std::int64_t m_totalSteps;
    std::int64_t m_epoch = -1; ///< the epoch whose row order is in m_order
    std::vector<std::size_t> m_order;
};

/// The purpose of a random stream. It is mixed into the seed, so that shuffling, swapping, dropout
/// and head initialisation never draw the same numbers.
enum Draw : std::int64_t { DrawOrder = 101, DrawSwap, DrawDropout, DrawHead, DrawKernel, DrawCrop };

} // namespace lathe
