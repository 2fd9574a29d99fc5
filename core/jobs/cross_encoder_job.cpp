#include "jobs/cross_encoder_job.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "datasets/splits.h"
#include "jobs/pair_files.h"
#include "jobs/step_plan.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr const char* cpuModel = "cross-encoder/ms-marco-MiniLM-L6-v2";
constexpr const char* gpuModel = "BAAI/bge-reranker-v2-m3";

/// Wider models diverge at the rates that narrow ones need.
double learningRateFor(const EncoderConfig& config)
{
    return config.width <= 512 ? 2e-4 : config.width <= 768 ? 3e-5 : 2e-5;
}

/// Returns the number of rows to train on.
std::int64_t prepareSplits(CrossEncoderJob& job, PreparedJob& prepared, const Progress& progress)
{
    std::vector<bool> labels;
    preparePairFile("data.train", job.train, job.columns, Labels::Required, prepared, progress,
                    [&](const TextPair& pair) { labels.push_back(pair.label); });
    auto& rows = prepared.report.rows;
    if (job.validation.empty()) {
        const std::int64_t heldOut = std::ranges::count(
            stratifiedHoldout(labels, job.validationFraction, job.run.seed), true);
        if (heldOut == 0)
            throw InputError(job.train.string() + " has too few rows to set some aside for " +
                                 "validation. Add rows, or give data.validation.",
                             "data.train");
        rows.front().second -= heldOut;
        rows.emplace_back("validation", heldOut);
        prepared.report.notes.push_back("Validation takes " + countOf(heldOut, "row") + " of " +
                                        job.train.filename().string() + ".");
    } else {
        preparePairFile("data.validation", job.validation, job.columns, Labels::Required, prepared,
                        progress);
    }
    if (!job.test.empty())
        preparePairFile("data.test", job.test, job.columns, Labels::Required, prepared, progress);
    return rows.front().second;
}

PreparedJob prepareCrossEncoder(const Job& given, Preparation preparation, const Progress& progress)
{
    auto job = given.as<CrossEncoderJob>();
    PreparedJob prepared;
    CheckReport& report = prepared.report;
    const bool onGpu = job.compute.chosenGpu().has_value();

    const std::int64_t rows = prepareSplits(job, prepared, progress);
    const StepPlan plan(job.training, rows, job.run.seed);
    report.steps = plan.totalSteps();
    report.pace = {job.training.batchSize,
                   std::min(rows, plan.stepsPerEpoch() * job.training.batchSize)};
    if (rows < job.training.batchSize)
        report.warnings.push_back("With only " + countOf(rows, "training row") +
                                  ", each epoch is one step with a smaller batch.");

    if (job.model.source.empty())
        job.model.source = onGpu ? gpuModel : cpuModel;
    if (const auto model = job.model.prepare(preparation, prepared, progress)) {
        requireLengthFits(*model, job.maxLength);
        if (!job.training.learningRate)
            job.training.learningRate = learningRateFor(model->config());
        if (!model->missingHeadWeights().empty())
            report.notes.push_back("The model has no one-logit head, so these start from "
                                   "N(0, 0.02), or 0 for a bias: " +
                                   joined(model->missingHeadWeights(), ", ") + ".");
        // Four checkpoints of weights and two moments each, while one is written, and the output.
        report.diskBytes = static_cast<std::uint64_t>(model->parameterCount()) * 4 * (4 * 3 + 1);
    }
    if (job.run.name.empty())
        job.run.name = nameAfterData(job.train);
    prepared.job = Job::from(job);
    return prepared;
}

} // namespace

void CrossEncoderJob::describe(OptionSet& set)
{
    run.describe(set);
    set.add("data.train", &train, "Training file", "The labelled pairs to learn from.").required();
    set.add("data.validation", &validation, "Validation file",
            "Chooses the threshold and the best step. By default, a part of the training file.");
    set.add("data.test", &test, "Test file", "Scored once, at the end, with the best weights.");
    describePairColumns(set, columns);
    set.add("data.validation_fraction", &validationFraction, "Validation share",
            "The share of each class that is set aside when there is no validation file.")
        .range(0.0001, 0.9)
        .advanced();
    set.add("model.source", &model.source, "Model",
            std::string("A BERT, RoBERTa or XLM-R model. By default ") + cpuModel +
                " on a CPU and " + gpuModel + " on a GPU.")
        .model({cpuModel, gpuModel, "FacebookAI/xlm-roberta-base", "FacebookAI/roberta-base"});
    model.describeRevision(set);
    set.add("model.max_length", &maxLength, "Longest pair",
            "In tokens, for both records together. The longer record is cut first.")
        .range(8, 1e6);
    set.add("model.dropout", &dropout, "Dropout", "In the hidden states, attention and head.")
        .range(0, 0.9)
        .advanced();
    set.add("model.freeze_embeddings", &freezeEmbeddings, "Freeze embeddings",
            "Leaves the embedding tables as they are, which saves memory and time.")
        .advanced();
    training.describe(set);
    set.add("training.swap_probability", &swapProbability, "Swap sides",
            "How often a training pair is shown with its second record first.")
        .range(0, 1)
        .advanced();
    compute.describe(set);
    compute.describeTraining(set);
}

JobType CrossEncoderJob::type()
{
    return {typeName,
            "Fine-tune a cross-encoder",
            "Trains a pretrained encoder to tell whether two records match.",
            "data.train",
            {"train/loss", "validation/f1"},
            optionsOf<CrossEncoderJob>(),
            prepareCrossEncoder};
}

} // namespace lathe
