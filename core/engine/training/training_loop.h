#pragma once

#include "engine/distributed/gradient_reducer.h"
#include "engine/runtime.h"
#include "engine/training/adamw.h"
#include "engine/training/collapse_watch.h"
#include "engine/training/trainer.h"
#include "engine/training/weight_average.h"
#include "jobs/step_plan.h"
#include "logs/event_writer.h"
#include "runs/run_context.h"

namespace lathe {

/// The loop that every trained job shares. It owns the schedule, accumulation, clipping, loss
/// scaling, early stopping, checkpoints and stop requests. Every rank runs it with the same weights
/// and state, and only rank 0 reads and writes the run's files.
class TrainingLoop {
public:
    /// Restores the newest intact checkpoint, if there is one.
    TrainingLoop(RunContext& run, Trainer& trainer, const Runtime& runtime,
                 const TrainingOptions& options, const ComputeOptions& compute, std::int64_t seed);

    /// Trains until the end or a stop request. Returns Finished or Stopped.
    RunState run();

private:
    PassOptions planPasses() const;
    void restore();
    void restoreFiles(const PassOptions& planned);
    void followRankZero();
    void copyFromRankZero(const NamedTensors& tensors) const;
    void record(const MetricValues& values);
    bool stopsNow() const;
    void restoreWeights(const Path& model) const;
    NamedTensors carriedTensors() const;
    bool isComplete() const;
    void takeStep();
    /// Validates and saves, where either is due. Returns whether to stop.
    bool concludeStep();
    void addToEpoch(double loss, std::int64_t rows);
    /// Runs the batch in micro-batches, and returns its summed loss over all ranks. The gradients
    /// are those of `factor` times that sum. It is undefined if some rank ran out of memory.
    at::Tensor accumulateGradients(std::span<const std::size_t> rows, double factor);
    /// Halves the micro-batch, or at one row turns on gradient checkpointing. Throws if neither is
    /// left to do.
    void reducePasses();
    bool acceptGradients(double loss, double norm);
    void recordValidation(const Validation& validation);
    /// Validates, and returns whether these weights are the best so far.
    bool validate();
    void saveModel(const Path& folder, std::int64_t step, const Validation& validation) const;
    void saveCheckpoint();
    void restoreBest() const;
    void finish();
    void showBest();
    void showWarning(const Message& warning);

    RunContext& m_run;
    Trainer& m_trainer;
    const Runtime& m_runtime;
    TrainingOptions m_options;
    ComputeOptions m_compute;
    std::int64_t m_seed;
    StepPlan m_plan;
    const Ranks& m_ranks;
    GradientReducer m_gradients;
    AdamW m_optimizer;
    WeightAverage m_average;
    Checkpoints m_checkpoints;
    CollapseWatch m_collapse;
    TrainingState m_state;
    std::optional<EventWriter> m_events;
};

} // namespace lathe
