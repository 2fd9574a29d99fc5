#include "options/shared_options.h"

#include "options/job.h"

#include <algorithm>

namespace lathe {

void RunOptions::describe(OptionSet& set)
{
    set.addRules(&rules);
    set.add("name", &name, msg("Name"),
            msg("The run's name. By default it is named after its data file."))
        .changeable();
    set.add("seed", &seed, msg("Seed"),
            msg("Seeds the shuffling, dropout and all other random choices."))
        .range(0, 1e15)
        .advanced();
}

void TrainingOptions::describe(OptionSet& set)
{
    set.add("training.epochs", &epochs, msg("Epochs"), msg("Passes over the training rows."))
        .range(1, 1e6);
    set.add("training.batch_size", &batchSize, msg("Batch size"),
            msg("Rows in each optimiser step."))
        .range(1, 1e6);
    set.add("training.learning_rate", &learningRate, msg("Learning rate"),
            msg("The peak learning rate."))
        .range(0, 10);
    set.add("training.max_steps", &maxSteps, msg("Max steps"),
            msg("Trains for this many steps, overriding the epochs. 0 is off."))
        .advanced();
    set.add("training.weight_decay", &weightDecay, msg("Weight decay"),
            msg("AdamW's decoupled weight decay."))
        .range(0, 10)
        .advanced();
    set.add("training.decay_biases", &decayBiases, msg("Decay biases"),
            msg("Whether weight decay also applies to biases and normalisation layers."))
        .advanced();
    set.add("training.schedule", &schedule, msg("LR schedule"),
            msg("How the learning rate decays to 0 after the warm-up."))
        .oneOf({"linear", "cosine"})
        .advanced();
    set.add("training.warmup", &warmup, msg("Warm-up"),
            msg("The fraction of all steps over which the learning rate rises to its peak."))
        .range(0, 1)
        .advanced();
    set.add("training.patience", &patience, msg("Patience"),
            msg("Early stopping: ends the run after this many validations in a row without a new "
                "best, not counting the warm-up. 0 is off."))
        .advanced();
    set.add("training.min_gain", &minGain, msg("Min improvement"),
            msg("A new best must beat the old one by more than this."))
        .range(0, 1)
        .advanced();
    set.add("training.ties", &ties, msg("Tie-breaking"),
            msg("Which of two validations with the same score is the best: the first, or the one "
                "with the lower loss. auto is first for a classifier with 8,192 rows or more. last "
                "takes the latest weights whatever their score, as auto does for a CNN with under "
                "200 validation rows."))
        .oneOf({"auto", "first", "loss", "last"})
        .advanced();
    set.add("training.start_from", &startFrom, msg("Start from"),
            msg("A checkpoint or the output of a run, whose weights this run starts from with a "
                "fresh optimiser."))
        .folder()
        .advanced();
    set.add("training.unseen_data", &unseen, msg("Unseen data"),
            msg("Declares that the starting weights were trained on none of this data. It is "
                "required when nothing records their training rows, as for an exported model."))
        .changeable()
        .advanced();
    set.add("training.validate_every", &validateEvery, msg("Validate every"),
            msg("Steps between validations. 0 validates after each epoch."))
        .advanced();
    set.add("training.checkpoint_every", &checkpointEvery, msg("Checkpoint every"),
            msg("Steps between checkpoints; 0 is off. A new best, a stop and the end also save "
                "one."))
        .changeable()
        .advanced();
    set.add("training.clip_norm", &clipNorm, msg("Gradient clipping"),
            msg("The maximum gradient norm. 0 is off."))
        .range(0, 1e6)
        .advanced();
    set.add("training.beta1", &beta1, msg("Beta 1"),
            msg("AdamW's decay rate for the running average of the gradient."))
        .range(0, 0.999999)
        .advanced();
    set.add("training.beta2", &beta2, msg("Beta 2"),
            msg("AdamW's decay rate for the running average of the squared gradient."))
        .range(0, 0.999999)
        .advanced();
    set.add("training.epsilon", &epsilon, msg("Epsilon"), msg("Added to AdamW's denominator."))
        .range(1e-20, 1)
        .advanced();
    set.add("training.shuffle", &shuffle, msg("Shuffle"),
            msg("Reshuffles the training rows each epoch."))
        .advanced();
    set.add("training.drop_last", &dropLast, msg("Drop the last batch"),
            msg("Leaves out an epoch's last batch when it is not full, unless it is the only one."))
        .advanced();
}

void ComputeOptions::describeDevices(OptionSet& set)
{
    set.add("compute.device", &device, msg("Device"),
            msg("auto takes a GPU when there is one, and refuses the run if that cannot be used."))
        .oneOf({"auto", "cpu", "cuda"})
        .changeable();
    set.add("compute.devices", &devices, msg("Which GPUs"),
            msg("GPU indices, from 0. Unless the number of ranks is given too, the run takes them "
                "all. By default it takes any that are free."))
        .range(0, 1023)
        .optional()
        .changeable()
        .advanced();
    set.add("compute.gpu_memory", &gpuMemory, msg("GPU memory"),
            msg("The GB that must be free on a GPU before the run takes it. 0 is three quarters of "
                "its memory."))
        .range(0, 1e4)
        .changeable()
        .advanced();
}

void ComputeOptions::describe(OptionSet& set)
{
    describeDevices(set);
    set.add("compute.precision", &precision, msg("Precision"),
            msg("The dtype of matrix multiplications (mixed precision). auto is bf16 where the "
                "device has it; otherwise fp16 on a GPU and fp32 on a CPU. A classifier on a CPU "
                "takes fp32."))
        .oneOf({"auto", "fp32", "bf16", "fp16"})
        .changeable()
        .advanced();
    describeThreads(set, threads);
    set.info("compute.threads").help =
        msg("CPU threads for each rank. 0 divides all cores among the ranks.");
    set.add("compute.ranks", &ranks, msg("Ranks"),
            msg("The world size: data-parallel processes that share each batch, one for each GPU."))
        .range(1, 256)
        .changeable();
    set.add("compute.eval_batch", &evalBatch, msg("Eval batch size"),
            msg("Rows in each batch for evaluation and prediction. 0 is 16 pairs on a CPU and 256 "
                "on a GPU, or 512 of a classifier's rows."))
        .range(0, 1e6)
        .changeable()
        .advanced();
    set.add("compute.verify", &verify, msg("Verify the model"),
            msg("Refuses a model or a checkpoint that is not what its sidecar describes."))
        .changeable()
        .advanced();
    set.add("compute.deterministic", &deterministic, msg("Deterministic"),
            msg("Uses only deterministic GPU kernels, which is slower. A CPU is always "
                "deterministic."))
        .changeable()
        .advanced();
    describeStallTimeout(set, stallTimeout);
    set.add("compute.backend", &backend, msg("Backend"),
            msg("How ranks communicate. auto is NCCL when each has a GPU of its own, else Gloo."))
        .oneOf({"auto", "nccl", "gloo"})
        .changeable()
        .advanced();
    set.add("compute.rank_timeout", &rankTimeout, msg("Rank timeout"),
            msg("Seconds that ranks wait for one that has stalled. It must outlast rank 0's "
                "slowest checkpoint, and its tokenizing."))
        .range(1, 1e7)
        .changeable()
        .advanced();
}

void ComputeOptions::describeTraining(OptionSet& set)
{
    set.add("compute.micro_batch", &microBatch, msg("Micro-batch size"),
            msg("The most rows in a forward pass of a rank; gradients accumulate up to the batch "
                "size. 0 is the whole batch, or for an encoder as many as fit. Except for learned "
                "merges, it halves when memory runs out."))
        .range(0, 1e6)
        .changeable()
        .advanced();
}

void ComputeOptions::describeCheckpointing(OptionSet& set)
{
    set.add("compute.gradient_checkpointing", &checkpointing, msg("Gradient checkpointing"),
            msg("Recomputes activations in the backward pass. It gives the same weights with less "
                "memory, in a third more time. auto does so when memory is short."))
        .oneOf({"auto", "yes", "no"})
        .changeable()
        .advanced();
}

GpuSurvey ComputeOptions::visibleGpus() const
{
    GpuSurvey survey = device == "cpu" ? GpuSurvey() : surveyGpus();
    if (survey.gpus.empty() && device == "cuda")
        throw InputError(msg("compute.device is cuda, but %1.", survey.problem), "compute.device");
    if (survey.isFault)
        throw unusableGpu(survey.problem);
    return survey;
}

void ComputeOptions::requirePrecisionOn(const Gpu& gpu) const
{
    if (precision == "bf16" && !gpu.hasBf16())
        throw InputError(msg("The %1 has no bf16. Set compute.precision to fp16.", gpu.name),
                         "compute.precision");
}

std::string ComputeOptions::precisionOn(const Gpu* gpu) const
{
    if (precision != "auto")
        return precision;
    if (gpu != nullptr)
        return gpu->hasBf16() ? "bf16" : "fp16";
    return processorHasBf16() ? "bf16" : "fp32";
}

InputError unusableGpu(const Message& cause, const Message& fix)
{
    return InputError(sentences({msg("This machine has a GPU, but %1.", cause), fix,
                                 msg("To compute on the CPU, set compute.device to cpu.")}),
                      "compute.device", {"cpu"});
}

void describeThreads(OptionSet& set, std::int64_t& threads)
{
    set.add("compute.threads", &threads, msg("Threads"),
            msg("The number of CPU threads. 0 uses every core."))
        .range(0, 1024)
        .changeable()
        .advanced();
}

void describeStallTimeout(OptionSet& set, std::int64_t& seconds)
{
    set.add("compute.stall_timeout", &seconds, msg("Stall timeout"),
            msg("Seconds after which a frozen worker is ended. A slow step does not count. 0 is "
                "off."))
        .changeable()
        .advanced();
}

void describeIgnoredColumns(OptionSet& set, std::vector<ColumnRef>& columns)
{
    set.add("data.ignore", &columns, msg("Ignored columns"),
            msg("Columns that a classifier is not to read."))
        .optional()
        .advanced();
}

void describeValidationFraction(OptionSet& set, double& fraction)
{
    set.add("data.validation_fraction", &fraction, msg("Validation fraction"),
            msg("The fraction of each class that is held out when there is no validation file."))
        .range(0.0001, 0.9)
        .advanced();
}

Message memoryAdvice(const Job& job)
{
    std::vector<Message> keys;
    for (const char* key : {"compute.micro_batch", "compute.eval_batch", "compute.part_mib"}) {
        if (job.type().has(key))
            keys.push_back(verbatim(key));
    }
    if (keys.empty())
        return msg(
            "Start it again with smaller batches, or on a GPU with more compute.gpu_memory free.");
    return msg("Resume with a smaller %1.", joinedBy("%1 or %2", keys));
}

} // namespace lathe
