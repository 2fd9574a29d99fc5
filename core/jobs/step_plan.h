#pragma once

#include "jobs/shared_options.h"

namespace lathe {

/// What each optimiser step of a run does. Steps count from 1, and nothing depends on the steps
/// before, so a run can go on from any of them.
class StepPlan {
public:
    StepPlan(const TrainingOptions& options, std::int64_t rows, std::int64_t seed);

    std::int64_t stepsPerEpoch() const { return m_stepsPerEpoch; }
    std::int64_t totalSteps() const { return m_totalSteps; }

    /// Transformers' linear schedule, in which the first step of a warm-up has the rate 0.
    double learningRate(std::int64_t step) const;
    bool validatesAfter(std::int64_t step) const;
    std::vector<std::size_t> rowsOf(std::int64_t step);

private:
    TrainingOptions m_options;
    std::int64_t m_rows;
    std::int64_t m_seed;
    std::int64_t m_stepsPerEpoch;
    std::int64_t m_totalSteps;
    std::int64_t m_epoch = -1; ///< whose order m_order holds
    std::vector<std::size_t> m_order;
};

/// What a generator is for, so that two uses of one seed never draw the same numbers.
enum Draw : std::int64_t { DrawOrder = 101, DrawSwap, DrawDropout, DrawHead };

} // namespace lathe
