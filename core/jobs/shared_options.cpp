#include "jobs/shared_options.h"

#include "base/strings.h"
#include "jobs/job.h"

#include <algorithm>

namespace lathe {

void RunOptions::describe(OptionSet& set)
{
    set.add("name", &name, "Name", "What the run is called. By default, after its data file.")
        .changeable();
    set.add("seed", &seed, "Seed", "Decides the order of rows, dropout and every other draw.")
        .range(0, 1e15)
        .advanced();
}

void TrainingOptions::describe(OptionSet& set)
{
    set.add("training.epochs", &epochs, "Epochs", "Passes over the training rows.").range(1, 1e6);
    set.add("training.batch_size", &batchSize, "Batch size", "Rows in each optimiser step.")
        .range(1, 1e6);
    set.add("training.learning_rate", &learningRate, "Learning rate", "The peak rate.")
        .range(0, 10);
    set.add("training.max_steps", &maxSteps, "Steps",
            "Trains this many steps, whatever the epochs. 0 is off.")
        .advanced();
    set.add("training.weight_decay", &weightDecay, "Weight decay", "AdamW's decay.")
        .range(0, 10)
        .advanced();
    set.add("training.decay_biases", &decayBiases, "Decay biases",
            "Whether biases and norms decay too.")
        .advanced();
    set.add("training.schedule", &schedule, "Schedule",
            "How the rate falls to 0 after the warm-up.")
        .oneOf({"linear", "cosine"})
        .advanced();
    set.add("training.warmup", &warmup, "Warm-up",
            "The share of the steps in which the rate climbs. ")
        .range(0, 1)
        .advanced();
    set.add("training.patience", &patience, "Patience",
            "Ends the run after this many validations in a row without a new best, not counting "
            "the warm-up. 0 is off.")
        .advanced();
    set.add("training.min_gain", &minGain, "Least gain",
            "A new best must beat the old one by more than this.")
        .range(0, 1)
        .advanced();
    set.add("training.ties", &ties, "Ties",
            "Of two validations that score the same, which is better: the first, or the one with "
            "less loss. auto is first for a classifier with 8,192 rows or more.")
        .oneOf({"auto", "first", "loss"})
        .advanced();
    set.add("training.start_from", &startFrom, "Start from",
            "A checkpoint or the output of a run, whose weights this run starts from with a fresh "
            "optimiser.")
        .folder()
        .advanced();
    set.add("training.validate_every", &validateEvery, "Validate every",
            "Steps between validations. 0 validates after each epoch.")
        .advanced();
    set.add("training.checkpoint_every", &checkpointEvery, "Checkpoint every",
            "Steps between checkpoints; 0 is off. A new best, a stop and the end also save one.")
        .changeable()
        .advanced();
    set.add("training.clip_norm", &clipNorm, "Gradient clipping",
            "The largest norm of the gradient. 0 is off.")
        .range(0, 1e6)
        .advanced();
    set.add("training.beta1", &beta1, "Beta 1", "AdamW's memory of the gradient.")
        .range(0, 0.999999)
        .advanced();
    set.add("training.beta2", &beta2, "Beta 2", "AdamW's memory of the squared gradient.")
        .range(0, 0.999999)
        .advanced();
    set.add("training.epsilon", &epsilon, "Epsilon", "Added to AdamW's denominator.")
        .range(1e-20, 1)
        .advanced();
    set.add("training.shuffle", &shuffle, "Shuffle", "Takes the rows in a new order each epoch.")
        .advanced();
    set.add("training.drop_last", &dropLast, "Drop the last batch",
            "Leaves out an epoch's last batch when it is not full, unless it is the only one.")
        .advanced();
}

void ComputeOptions::describeDevices(OptionSet& set)
{
    set.add("compute.device", &device, "Device", "auto takes a GPU when there is one.")
        .oneOf({"auto", "cpu", "cuda"})
        .changeable();
    set.add("compute.devices", &devices, "Which GPUs",
            "By number, from 0. Given alone, the run takes them all. By default it takes any that "
            "are free.")
        .range(0, 1023)
        .optional()
        .changeable()
        .advanced();
    set.add("compute.gpu_memory", &gpuMemory, "GPU memory",
            "The GB that must be free on a GPU before the run takes it. 0 is three quarters of its "
            "memory.")
        .range(0, 1e4)
        .changeable()
        .advanced();
}

void ComputeOptions::describe(OptionSet& set)
{
    describeDevices(set);
    set.add("compute.precision", &precision, "Precision",
            "Of the matrix products. auto is bf16 where the device has it; otherwise fp16 on a GPU "
            "and fp32 on a CPU. A classifier on a CPU takes fp32.")
        .oneOf({"auto", "fp32", "bf16", "fp16"})
        .changeable()
        .advanced();
    describeThreads(set, threads);
    set.info("compute.threads").help = "Of each rank. 0 shares out every core.";
    set.add("compute.ranks", &ranks, "Ranks", "Processes that share each batch, one for each GPU.")
        .range(1, 256)
        .changeable();
    set.add("compute.eval_batch", &evalBatch, "Scoring batch",
            "Rows scored at once. 0 is 16 pairs on a CPU and 256 on a GPU, or 512 of a "
            "classifier's rows.")
        .range(0, 1e6)
        .changeable()
        .advanced();
    set.add("compute.verify", &verify, "Verify the model",
            "Refuses a model or a checkpoint that is not what its sidecar describes.")
        .changeable()
        .advanced();
    set.add("compute.deterministic", &deterministic, "Deterministic",
            "Uses only GPU kernels that repeat exactly, which is slower. A CPU always repeats.")
        .changeable()
        .advanced();
    describeStallTimeout(set, stallTimeout);
}

void ComputeOptions::describeTraining(OptionSet& set)
{
    set.add("compute.micro_batch", &microBatch, "Micro-batch",
            "Rows in a rank's memory at once; gradients accumulate up to the batch size. 0 is the "
            "batch.")
        .range(0, 1e6)
        .changeable()
        .advanced();
}

std::optional<Gpu> ComputeOptions::chosenGpu(int localRank) const
{
    const GpuSurvey survey = device == "cpu" ? GpuSurvey() : surveyGpus();
    if (!survey.gpus.empty()) {
        const Gpu& gpu = survey.gpus[localRank % survey.gpus.size()];
        if (precision == "bf16" && gpu.computeMajor < 8)
            throw InputError("The " + gpu.name + " has no bf16. Set compute.precision to fp16.",
                             "compute.precision");
        return gpu;
    }
    if (device == "cuda")
        throw InputError("compute.device is cuda, but " + survey.problem + ".", "compute.device");
    return std::nullopt;
}

void describeThreads(OptionSet& set, std::int64_t& threads)
{
    set.add("compute.threads", &threads, "Threads", "0 takes every core.")
        .range(0, 1024)
        .changeable()
        .advanced();
}

void describeStallTimeout(OptionSet& set, std::int64_t& seconds)
{
    set.add("compute.stall_timeout", &seconds, "Stall timeout",
            "Seconds after which a frozen worker is ended. A slow step does not count. 0 is off.")
        .changeable()
        .advanced();
}

void describeTableHints(OptionSet& set, TableHints& hints)
{
    std::vector<std::string> separators{"auto"};
    for (const auto& [name, separator] : separatorNames())
        separators.push_back(name);
    for (OptionInfo* option :
         {&set.add("data.header", &hints.header, "Header",
                   "Whether delimited text has a header row.")
               .oneOf({"auto", "yes", "no"}),
          &set.add(
                  "data.separator", &hints.separator, "Separator",
                  "Between cells. space is any run of spaces and tabs; none takes each line whole.")
               .oneOf(separators),
          &set.add(
              "data.quotes", &hints.quotes, "Quotes",
              "Whether double quotes may wrap a cell of delimited text. If not, they are text."),
          &set.add("data.skip_lines", &hints.skipLines, "Lines to skip",
                   "Titles and notes above the table. By default they are detected."),
          &set.add("data.decimal", &hints.decimal, "Decimal mark",
                   "point reads 1,234.5 and comma reads 1.234,5.")
               .oneOf({"auto", "point", "comma"}),
          &set.add("data.encoding", &hints.encoding, "Encoding", "Of text files.")
               .oneOf({"auto", "utf-8", "utf-16le", "utf-16be", "windows-1252"})})
        option->changeable().advanced();
}

TableHints tableHintsFrom(const std::vector<std::string>& settings)
{
    TableHints hints;
    OptionSet set;
    describeTableHints(set, hints);
    const JobType reading{.name = "table", .options = set.infos()};
    Job job(reading);
    for (const std::string& setting : settings)
        job.apply(setting, ".");
    set.assign(job.givenValues());
    return hints;
}

void describePairColumns(OptionSet& set, PairColumns& columns)
{
    set.add("data.left", &columns.left, "Left columns",
            "The columns of the first record. Names such as name_a and name_b are detected.");
    set.add("data.right", &columns.right, "Right columns",
            "The columns of the second record, in the same order.");
    set.add("data.label", &columns.label, "Label column",
            "1 for a match and 0 otherwise. By default the column called label, else the last.");
    set.add("data.fields", &columns.fields, "Field names",
            "What the record text calls the columns. By default their names, without the side.")
        .advanced();
    set.add("data.left_table", &columns.leftTable, "Left table",
            "A table of first records, for pair files that hold ids.");
    set.add("data.right_table", &columns.rightTable, "Right table",
            "A table of second records, for pair files that hold ids.");
    set.add("data.left_id", &columns.leftId, "Left id column",
            "The pair file's column of ids into the left table.")
        .advanced();
    set.add("data.right_id", &columns.rightId, "Right id column",
            "The pair file's column of ids into the right table.")
        .advanced();
    set.add("data.table_id", &columns.tableId, "Table id column",
            "The tables' own id column. By default the one called id, else the first.")
        .advanced();
    describeTableHints(set, columns.table);
}

void describeIgnoredColumns(OptionSet& set, std::vector<ColumnRef>& columns)
{
    set.add("data.ignore", &columns, "Ignored columns", "Columns that a classifier is not to read.")
        .optional()
        .advanced();
}

void describeValidationFraction(OptionSet& set, double& fraction)
{
    set.add("data.validation_fraction", &fraction, "Validation share",
            "The share of each class that is set aside when there is no validation file.")
        .range(0.0001, 0.9)
        .advanced();
}

std::string memoryAdvice(const Job& job)
{
    std::vector<std::string> keys;
    for (const char* key : {"compute.micro_batch", "compute.eval_batch", "compute.part_mib"}) {
        if (job.type().has(key))
            keys.emplace_back(key);
    }
    if (keys.empty())
        return " Start it again with smaller batches, or on a GPU with more compute.gpu_memory "
               "free.";
    return " Resume with a smaller " + joined(keys, " or ") + ".";
}

} // namespace lathe
