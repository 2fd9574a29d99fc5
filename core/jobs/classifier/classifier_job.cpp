#include "jobs/classifier/classifier_job.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/splits.h"
#include "jobs/ancestry.h"
#include "jobs/classifier/classifier_data.h"
#include "jobs/classifier/classifier_model.h"
#include "jobs/classifier/classifier_questions.h"
#include "jobs/corrections.h"
#include "jobs/starting_point.h"
#include "jobs/step_plan.h"
#include "system/memory_limit.h"

#include <algorithm>
#include <bit>

namespace lathe {
namespace {

constexpr std::size_t leastStepsPerEpoch = 16;
constexpr std::size_t leastLargeRows = 512 * leastStepsPerEpoch;
constexpr std::int64_t smallDataPatience = 20;
constexpr std::size_t longestPatchedSequence = 128;
constexpr std::size_t mostBinnedColumns = 64;

/// Adapts the default batch size, patience and tie-breaking to small data. With the defaults for
/// large data, a few hundred rows would get one step per epoch, and the validation metric would
/// soon stop telling models apart.
void fitScheduleToData(TrainingOptions& training, const Json& given, std::size_t rows,
                       CheckReport& report)
{
    const auto fitting = std::max<std::int64_t>(
        8, static_cast<std::int64_t>(std::bit_floor(rows / leastStepsPerEpoch)));
    const bool small = rows < leastLargeRows;
    if (training.ties == "auto")
        training.ties = small ? "loss" : "first";
    if (small && !given.contains("training.patience"))
        training.patience = smallDataPatience;
    if (small && !given.contains("training.batch_size")) {
        training.batchSize = fitting;
        report.notes.push_back(msg("For so few rows, a batch has %1 and the patience is %2.",
                                   countOf(fitting, "row"), training.patience));
    }
}

/// A rocket's head starts at the ridge regression of a sample. Where that is every row, little is
/// left to learn. A fork starts at its parent's head instead.
void fitScheduleToRocket(TrainingOptions& training, const Json& given, std::size_t rows)
{
    const bool isSolved = rows <= rocketRidgeRows && training.startFrom.empty();
    if (!given.contains("training.epochs"))
        training.epochs = isSolved ? 2 : 10;
    if (!given.contains("training.learning_rate"))
        training.learningRate = isSolved ? 1e-4 : 3e-3;
}

/// The default patch size. It cuts 90% of the sequences into at most longestPatchedSequence
/// patches, a length that attention and recurrence can afford.
std::int64_t patchFor(const ExampleSet& training, bool rowIsSeries)
{
    std::vector<std::size_t> lengths(training.size());
    std::ranges::transform(training.examples, lengths.begin(), &LabelledExample::length);
    std::ranges::sort(lengths);
    const std::size_t length = rowIsSeries ? training.width : lengths[lengths.size() * 9 / 10];
    return static_cast<std::int64_t>((length + longestPatchedSequence - 1) /
                                     longestPatchedSequence);
}

void fitTrainingToCnn(ClassifierJob& job, const Job& givenJob, const ClassifierData& data)
{
    const Json& given = givenJob.givenValues();
    // It gains to the end, by less than the luck of so few rows.
    constexpr std::size_t leastRowsToChooseBy = 200;
    if (data.splits[1].set.size() < leastRowsToChooseBy &&
        given.value("training.ties", "auto") == "auto" && !given.contains("training.patience"))
        job.training.ties = "last";
    if (!given.contains("training.learning_rate"))
        job.training.learningRate = 5e-3;
    if (!given.contains("training.label_smoothing"))
        job.loss.smoothing = 0.1;
    // A window's label may rest on its last row alone, so only whole series are cropped.
    if (data.schema.hasSequences() && job.columns.window == 0 &&
        patchFor(data.train(), false) > 1) {
        if (!given.contains("training.crop"))
            job.crop = 0.1;
        if (!given.contains("training.epochs") && data.train().size() < leastLargeRows)
            job.training.epochs = 120;
    }
    const StepPlan plan(job.training, std::ssize(data.train().examples), job.run.seed);
    job.averaging.setDefault(0.1, givenJob, plan.totalSteps());
}

void fitNetworkToData(ClassifierJob& job, const ClassifierData& data, CheckReport& report)
{
    NetworkShape& network = job.network;
    if (network.architecture == "auto")
        network.architecture = data.schema.hasSequences() ? "rocket" : "mlp";
    const Features features = data.unfittedFeatures(job);
    if (features.rowIsSeries) {
        if (!job.columns.categorical.empty())
            throw InputError(msg("A %1 takes sequences, but %2 has plain rows, with categories. "
                                 "Take the mlp, or cut sequences with data.window.",
                                 network.architecture, job.train.file),
                             "model.architecture");
        report.warnings.push_back(
            msg("A %1 takes sequences, so each row is read as a series of %2. For a table with one "
                "row for each moment, set data.window.",
                network.architecture, countOf(std::ssize(data.schema.inputs), "step")));
    }
    if (features.summarises)
        report.notes.push_back(msg("The MLP gets summary statistics of each sequence."));
    if (!job.bins) { // on small, noisy data, bins only make the model overfit
        const bool helps = !network.readsSequences() && !features.summarises &&
                           job.scaling == "robust" && data.train().size() >= leastLargeRows &&
                           data.schema.inputs.size() <= mostBinnedColumns;
        job.bins = helps ? 8 : 0;
    }
    if (job.shapes == "auto")
        job.shapes =
            data.schema.hasSequences() && job.scaling == "robust" && amplitudesDiffer(data.train())
                ? "yes"
                : "no";
    if (network.hidden.empty())
        network.hidden = network.defaultHidden();
    if (network.patch == 0 || !network.readsPatches())
        network.patch = network.readsPatches() ? patchFor(data.train(), features.rowIsSeries) : 1;
    network = data.shapeFor(job);
    network.requireValid();
    if (job.crop > 0 && !network.readsPatches())
        throw InputError(
            msg("%1 has no effect with this kind of model. Remove it.", "training.crop"),
            "training.crop");
    // Disk use peaks at five checkpoints (weights and two AdamW moments) plus the output.
    report.diskBytes = static_cast<std::uint64_t>(network.parameterCount()) * 4 * (5 * 3 + 1);
}

/// Throws unless the training features of sequences fit in memory. One-hot categories and bins can
/// make them many times as large as the table. An MLP's rows are encoded a batch at a time.
void requireRoomForInputs(const ClassifierJob& job, const ClassifierData& data)
{
    Features features = data.unfittedFeatures(job);
    if (features.encodesRows() && !job.network.readsSequences())
        return;
    features.summarises = false; // the summaries are made from the inputs of every step
    const std::uint64_t width =
        features.width(data.schema) * (features.rowIsSeries ? data.schema.inputs.size() : 1);
    // The features are held twice while they are copied into a tensor.
    requireMemoryFor(job.train.file, std::ssize(data.train().examples),
                     2 * sizeof(float) * width * data.train().frameCount());
}

/// Checks that a fork has its parent's network, classes, columns and categories. The columns and
/// categories must match because a fork keeps its parent's feature scaling.
void prepareClassifierStart(const ClassifierJob& job, const ClassifierData& data,
                            PreparedJob& prepared, const Progress& progress)
{
    if (!prepareStart(Job::from(job),
                      {"model.architecture", "model.hidden", "model.scaling", "model.bins",
                       "model.shapes", "model.patch", "model.kernel_size", "model.heads"},
                      prepared, progress))
        return;
    const ClassifierModel start = ClassifierModel::read(job.training.startFrom);
    if (start.classes != data.classes.names())
        throw unfitStart(msg("they have the classes %1, and the data has %2",
                             quotedList(start.classes), quotedList(data.classes.names())));
    if (start.schema.inputNames() != data.schema.inputNames() ||
        start.schema.hasSequences() != data.schema.hasSequences())
        throw unfitStart(start.schema.hasSequences()
                             ? msg("they read %1 over time, and the data is different",
                                   quotedList(start.schema.inputNames()))
                             : msg("they read %1 as a row, and the data is different",
                                   quotedList(start.schema.inputNames())));
    for (std::size_t i = 0; i < data.schema.inputs.size(); ++i) {
        if (start.schema.inputs[i].kind != data.schema.inputs[i].kind ||
            start.schema.inputs[i].categories != data.schema.inputs[i].categories)
            throw unfitStart(msg("the column %1 now has other categories",
                                 inQuotes(data.schema.inputNames()[i])));
    }
}

PreparedJob prepareClassifier(const Job& given, Preparation preparation, const Progress& progress)
{
    auto job = given.as<ClassifierJob>();
    PreparedJob prepared;
    CheckReport& report = prepared.report;
    job.loss.requireValid();

    const ClassifierData data = ClassifierData::read(job, report, progress);
    prepared.fingerprint = data.hashes;
    report.addAudit(data.audited(), data.labelNames);
    fitNetworkToData(job, data, report);
    if (job.run.rules == DataRules::Current)
        requireRoomForInputs(job, data);
    prepareClassifierStart(job, data, prepared, progress);
    if (preparation == Preparation::Launch)
        recordTrainedInputs(prepared, data.trainingKeys(), data.inherited);
    fitScheduleToData(job.training, given.givenValues(), data.train().size(), report);
    if (job.network.isRocket())
        fitScheduleToRocket(job.training, given.givenValues(), data.train().size());
    if (job.network.hasStem())
        fitTrainingToCnn(job, given, data);
    StepPlan(job.training, std::ssize(data.train().examples), job.run.seed).describeIn(report);
    // Each step logs about 200 bytes, and each scored row takes about 40.
    report.diskBytes +=
        200 * report.steps + 40 * (data.splits[1].set.size() + data.splits.back().set.size());
    if (data.splits.size() == 2)
        report.notes.push_back(validationIsOptimistic());
    if (job.run.name.empty())
        job.run.name = nameAfterData(job.train.file);
    prepared.job = Job::from(job);
    return prepared;
}

DataForm classifierForm(const Job& job)
{
    return {job.as<ClassifierJob>().columns.hints(),
            {{msg("Unused"), "data.ignore"},
             {msg("Input"), "data.select"},
             {msg("Category"), "data.categorical"},
             {msg("Label"), "data.label"},
             {msg("Group"), "data.group"},
             {msg("Time"), "data.time"}}};
}

void describeClassifierData(OptionSet& set, ClassifierJob& job)
{
    ExampleColumns& columns = job.columns;
    set.add("data.train", &job.train.file, msg("Training file"),
            msg("The labelled rows or series to learn from."))
        .required();
    set.add("data.validation", &job.validation.file, msg("Validation file"),
            msg("Chooses the best step. By default, a part of the training file."));
    set.add("data.test", &job.test.file, msg("Test file"),
            msg("Scored once, at the end, with the best weights."));
    describeCorrections(set, job.corrections);
    set.add("data.label", &columns.label, msg("Label column"),
            msg("The class, as a number or text. By default the column called label, else the last "
                "if no other could be."));
    job.labels.describe(set);
    set.add(
           "data.group", &columns.group, msg("Group column"),
           msg("Rows with one value here, such as a host, stay in one split. No window spans two."))
        .optional();
    set.add("data.time", &columns.time, msg("Time column"),
            msg("Orders the rows of a long table. Without a window, each group is one sequence."))
        .optional();
    set.add("data.window", &columns.window, msg("Window"),
            msg("Cuts a long table into sequences of this many rows. 0 is off."));
    set.add("data.stride", &columns.stride, msg("Stride"),
            msg("Rows from the start of one window to the next. 0 is the window size."))
        .advanced();
    set.add("data.max_gap", &columns.maxGap, msg("Maximum time gap"),
            msg("No window spans a longer gap in time; dates count in seconds. By default 10 times "
                "the typical time step. 0 is off."))
        .range(0, 1e18)
        .advanced();
    set.add("data.select", &columns.select, msg("Input columns"),
            msg("The features or channels to keep. By default all that do not look like ids."))
        .advanced();
    set.add("data.categorical", &columns.categorical, msg("Categorical columns"),
            msg("Inputs whose values are names, even if they are numbers. Text is detected."))
        .advanced();
    describeIgnoredColumns(set, columns.ignore);
    for (const auto& [split, source] :
         {std::pair("train", &job.train), {"validation", &job.validation}, {"test", &job.test}})
        set.add(std::string("data.") + split + "_labels", &source->labels,
                msg("Labels for %1", splitTitle(split)),
                msg("A file with one label for each row of data.%1, such as y.npy.", split))
            .advanced();
    describeValidationFraction(set, job.validationFraction);
    describeTestFraction(set, job.testFraction);
    set.add("data.drop_duplicates", &job.dropDuplicates, msg("Drop duplicates"),
            msg("Keeps only the first of equal rows in the training file, before it is split."))
        .advanced();
    describeTableHints(set, columns.table);
}

} // namespace

void ClassifierJob::describe(OptionSet& set)
{
    run.describe(set);
    describeClassifierData(set, *this);
    std::vector<std::string> architectures = NetworkShape::architectures();
    architectures.insert(architectures.begin(), "auto");
    set.add("model.architecture", &network.architecture, msg("Architecture"),
            msg("The MLP takes rows, or summaries of sequences; the others take channels by time. "
                "auto is mlp for rows, and for sequences rocket: random convolutions under a "
                "linear layer."))
        .oneOf(architectures);
    set.add("model.hidden", &network.hidden, msg("Hidden sizes"),
            msg("By default 256 and 128 for the MLP; 3 layers of 96 for the CNN; else 64, in 2 "
                "layers for the Transformer, and 1 in both directions for the GRU and LSTM. For a "
                "rocket, the number of kernels: 2,688."))
        .range(1, 65536);
    set.add("model.dropout", &dropout, msg("Dropout"),
            msg("Before the last layer; in a Transformer, in every layer too."))
        .range(0, 0.9)
        .advanced();
    set.add("model.scaling", &scaling, msg("Feature scaling"),
            msg("standard uses the mean and standard deviation. robust uses the median and "
                "quartiles, and compresses outliers. none only fills in missing values."))
        .oneOf({"robust", "standard", "none"})
        .advanced();
    set.add("model.bins", &bins, msg("Bins"),
            msg("Piecewise-linear encoding: extra inputs for each numeric column, one for each bin "
                "of its range. By default 8 for an MLP with robust scaling on 8,192 rows or more "
                "of up to 64 columns; else 0, which is off."))
        .range(0, maxBins)
        .advanced();
    set.add("model.shapes", &shapes, msg("Instance normalisation"),
            msg("Adds a copy of each channel, standardised within its own sequence. auto does so, "
                "with robust scaling, when amplitudes differ a hundredfold."))
        .oneOf({"auto", "yes", "no"})
        .advanced();
    set.add("model.patch", &network.patch, msg("Patch size"),
            msg("Time steps that a sequence model reads as one patch. 0 picks a size that cuts "
                "most sequences into 128 patches or fewer."))
        .range(0, 10000)
        .advanced();
    set.add("model.kernel_size", &network.kernelSize, msg("Kernel size"),
            msg("The CNN's kernel size, an odd number. The dilation doubles with each layer, up to "
                "64."))
        .range(1, 1001)
        .advanced();
    set.add("model.heads", &network.heads, msg("Attention heads"),
            msg("The number of attention heads in each Transformer layer."))
        .range(1, 1024)
        .advanced();
    training.describe(set);
    Message& batchHelp = set.info("training.batch_size").help;
    batchHelp = sentences({batchHelp, msg("Below 8,192 rows, by default a smaller power of 2.")});
    Message& patienceHelp = set.info("training.patience").help;
    patienceHelp = sentences({patienceHelp, msg("Below 8,192 rows, 20 by default.")});
    loss.describe(set);
    set.add("training.crop", &crop, msg("Random crop"),
            msg("The largest fraction of a training sequence that is cut off its ends, at random. "
                "0 is off. By default 0.1 for a CNN on series of over 128 steps."))
        .range(0, 0.9)
        .advanced();
    averaging.describe(set, msg("Otherwise 0.1 for the CNN."));
    compute.describe(set);
    compute.describeTraining(set);
}

JobType ClassifierJob::type()
{
    return {.name = typeName,
            .title = msg("Train a classifier"),
            .summary = msg("Learns the classes of rows or time series, also when some are rare."),
            .mainFile = "data.train",
            .mainFileAdvice = msg(
                "A table with a column of classes, a long table to cut into windows, or series in "
                "a .ts or .npy file."),
            .mainCurves = {"train/loss", "validation/macro_f1"},
            .options = optionsOf<ClassifierJob>(),
            .prepare = prepareClassifier,
            .dataForm = classifierForm,
            .tableFit = {{TableShape::Features, 1},
                         {TableShape::LabelledTexts, 2},
                         {TableShape::Pairs, 3},
                         {TableShape::Unknown, 1}},
            .examples = {telemetryExample()},
            .evaluatedRows = evaluatedClasses,
            .answerers = classifierAnswerers()};
}

} // namespace lathe
