#pragma once

#include "data/datasets/pairs/pair_columns.h"
#include "options/option.h"
#include "system/gpus/gpus.h"
#include "system/machine.h"

namespace lathe {

/// The top-level options of a job file, outside any section.
struct RunOptions {
    std::string name;
    std::int64_t seed = 42;
    DataRules rules = DataRules::Current;

    void describe(OptionSet& set);
};

/// The `training` section of a job file. A job type may override these defaults.
struct TrainingOptions {
    std::int64_t epochs = 3;
    std::int64_t maxSteps = 0; ///< 0 is off
    std::int64_t batchSize = 32;
    std::optional<double> learningRate; ///< each job type has its own default
    double weightDecay = 0.01;
    double warmup = 0.06;      ///< fraction of all steps
    std::int64_t patience = 0; ///< validations; 0 is off
    std::int64_t checkpointEvery = 2000;
    std::int64_t validateEvery = 0; ///< steps; 0 is at the end of each epoch
    double clipNorm = 1;            ///< 0 is off
    double beta1 = 0.9;
    double beta2 = 0.999;
    double epsilon = 1e-8;
    bool shuffle = true;
    bool dropLast = true;
    std::string schedule = "linear";
    bool decayBiases = false;
    double minGain = 0;
    std::string ties = "loss"; ///< or "first"
    Path startFrom;            ///< the model whose weights a fork starts from, or ""
    bool unseen = false;       ///< the user declares that the starting weights saw none of the data

    void describe(OptionSet& set);
};

/// The `compute` section of a job file: where and how a job runs. All of it may change on resume.
struct ComputeOptions {
    std::string device = "auto";
    std::string precision = "auto";
    std::int64_t threads = 0; ///< 0 is automatic, here and in the batch sizes
    std::int64_t ranks = 1;
    std::vector<std::int64_t> devices; ///< GPU indices; empty allows any
    double gpuMemory = 0;              ///< GB; 0 is three quarters
    std::int64_t microBatch = 0;
    std::string checkpointing = "auto"; ///< of gradients; or "yes" or "no"
    std::int64_t evalBatch = 0;
    bool deterministic = false;
    bool verify = true;
    std::int64_t stallTimeout = 120; ///< seconds; 0 is off
    std::string backend = "auto";    ///< of the ranks; or "nccl" or "gloo"
    std::int64_t rankTimeout = 7200; ///< seconds

    void describe(OptionSet& set);
    /// Adds only the options that say which devices a run waits for.
    void describeDevices(OptionSet& set);
    /// Adds the compute options that only training jobs have.
    void describeTraining(OptionSet& set);
    /// Adds the one that only a job that fine-tunes an encoder has.
    void describeCheckpointing(OptionSet& set);

    /// The visible GPUs, or none for a job that computes on the CPU. Throws InputError if the job
    /// asks for a GPU and there is none, or leaves it open on a machine whose GPU does not work.
    GpuSurvey visibleGpus() const;
    /// Throws InputError if the GPU lacks the precision that the job asks for.
    void requirePrecisionOn(const Gpu& gpu) const;
    /// An encoder's precision on that GPU, or for null on the CPU, with auto resolved.
    std::string precisionOn(const Gpu* gpu) const;
};

/// The refusal for a machine whose GPU cannot be used. `cause` is a clause, and `fix` a sentence.
InputError unusableGpu(const Message& cause, const Message& fix = {});

void describeThreads(OptionSet& set, std::int64_t& threads);
void describeStallTimeout(OptionSet& set, std::int64_t& seconds);

void describeTableHints(OptionSet& set, TableHints& hints);
/// Parses settings such as "data.separator=tab". Throws InputError for any other key.
TableHints tableHintsFrom(const std::vector<std::string>& settings);

void describePairColumns(OptionSet& set, PairColumns& columns);
/// Adds data.left_table_id and data.right_table_id.
void describeIdsOfEachTable(OptionSet& set, PairColumns& columns);
void describeIgnoredColumns(OptionSet& set, std::vector<ColumnRef>& columns);
void describeValidationFraction(OptionSet& set, double& fraction);

class Job;
/// A sentence that names the options with which the job needs less memory.
Message memoryAdvice(const Job& job);

} // namespace lathe
