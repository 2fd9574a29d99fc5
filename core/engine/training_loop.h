#pragma once

#include "engine/adamw.h"
#include "engine/runtime.h"
#include "engine/trainer.h"
#include "jobs/step_plan.h"
#include "logs/event_writer.h"
#include "runs/run_context.h"

namespace lathe {

/// The loop that every trained job shares. It owns the schedule, accumulation, clipping, loss
/// scaling, early stopping, checkpoints and stop requests.
class TrainingLoop {
public:
    /// Restores the newest whole checkpoint, if there is one.
    TrainingLoop(RunContext& run, Trainer& trainer, const Runtime& runtime,
                 const TrainingOptions& options, std::int64_t microBatch, std::int64_t seed);

    /// Finished or Stopped.
    RunState run();

private:
    void restore();
    void restoreWeights(const Path& model) const;
    NamedTensors carriedTensors() const;
    bool isComplete() const;
    void takeStep();
    void addToEpoch(double loss, std::int64_t rows);
    double accumulateGradients(std::span<const std::size_t> rows, double scale);
    bool acceptGradients(double loss, double norm);
    /// Whether the weights are the best so far.
    bool validate();
    void saveModel(const Path& folder, std::int64_t step, const Validation& validation) const;
    void saveCheckpoint();
    void finish();
    void showBest();

    RunContext& m_run;
    Trainer& m_trainer;
    const Runtime& m_runtime;
    TrainingOptions m_options;
    std::size_t m_microBatch;
    std::int64_t m_seed;
    StepPlan m_plan;
    AdamW m_optimizer;
    Checkpoints m_checkpoints;
    TrainingState m_state;
    EventWriter m_events;
};

} // namespace lathe
