#include "jobs/cross_encoder_job.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "datasets/splits.h"
#include "jobs/pair_audit.h"
#include "jobs/pair_files.h"
#include "jobs/starting_point.h"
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

/// Moves a part of `train` into a validation split.
AuditedSplit holdOutPairs(AuditedSplit& train, const CrossEncoderJob& job, CheckReport& report)
{
    const std::vector<AuditedSplit::Row> all = std::exchange(train.rows, {});
    std::vector<std::int32_t> labels(all.size());
    std::ranges::transform(all, labels.begin(), &AuditedSplit::Row::label);
    const std::vector<bool> held = stratifiedHoldout(labels, job.validationFraction, job.run.seed);
    AuditedSplit validation{"validation", train.file, train.layout};
    for (std::size_t i = 0; i < all.size(); ++i)
        (held[i] ? validation : train).rows.push_back(all[i]);
    const std::int64_t count = std::ssize(validation.rows);
    if (count == 0)
        throw InputError(job.train.string() + " has too few rows to set some aside for " +
                             "validation. Add rows, or give data.validation.",
                         "data.train");
    report.rows.front().second -= count;
    report.rows.emplace_back("validation", count);
    report.notes.push_back("Validation takes " + countOf(count, "row") + " of " +
                           job.train.filename().string() + ".");
    return validation;
}

/// Gives a sample of the pairs of all splits.
PairSample prepareSplits(CrossEncoderJob& job, PreparedJob& prepared, const Progress& progress)
{
    PairSample sample;
    const auto read = [&](const std::string& name, const Path& file) {
        AuditedSplit split{name, file};
        const auto visit = [&](const TextPair& pair) {
            split.rows.push_back(auditedRow(pair));
            sample.add(pair);
        };
        split.layout = preparePairFile("data." + name, file, job.columns, Labels::Required,
                                       prepared, progress, visit)
                           .layout;
        return split;
    };
    std::vector<AuditedSplit> splits{read("train", job.train)};
    splits.push_back(job.validation.empty() ? holdOutPairs(splits[0], job, prepared.report)
                                            : read("validation", job.validation));
    if (!job.test.empty())
        splits.push_back(read("test", job.test));
    prepared.report.addAudit(splits, {"no match", "match"});
    return sample;
}

/// Gives the model that training starts from, unless a check would have to download it.
std::optional<ModelFolder> prepareModel(CrossEncoderJob& job, Preparation preparation,
                                        PreparedJob& prepared, const Progress& progress)
{
    const auto start = prepareStart(Job::from(job), {}, prepared, progress);
    if (start && !job.model.source.empty() && job.model.source != start->baseModel)
        throw unfitStart("they come from " + start->baseModel + ", and model.source is " +
                         job.model.source);
    if (job.model.source.empty())
        job.model.source = start ? start->baseModel
                           : job.compute.device == "cuda" || job.compute.chosenGpu() ? gpuModel
                                                                                     : cpuModel;
    ModelSource source = job.startingModel();
    auto model = source.prepare(preparation, prepared, progress);
    job.model.revision = start ? job.model.revision : source.revision;
    if (const auto base = model && !start ? ModelSidecar::read(model->path()) : std::nullopt)
        prepared.parents = base->lineage();
    return model;
}

PreparedJob prepareCrossEncoder(const Job& given, Preparation preparation, const Progress& progress)
{
    auto job = given.as<CrossEncoderJob>();
    PreparedJob prepared;
    CheckReport& report = prepared.report;

    const PairSample sample = prepareSplits(job, prepared, progress);
    const std::int64_t rows = report.rows.front().second;
    StepPlan(job.training, rows, job.run.seed).describeIn(report);
    if (rows < job.training.batchSize)
        report.warnings.push_back("With only " + countOf(rows, "training row") +
                                  ", each epoch is one step with a smaller batch.");

    if (const auto model = prepareModel(job, preparation, prepared, progress)) {
        requireLengthFits(*model, job.maxLength);
        sample.describeIn(report, *prepared.tokenizer, job.maxLength);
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
    describeValidationFraction(set, validationFraction);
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
    set.info("training.learning_rate").help += " By default it follows from the size of the model.";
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
            "A table of pairs: two texts and a label, columns such as name_a and name_b, or ids "
            "into two tables.",
            {"train/loss", "validation/f1"},
            optionsOf<CrossEncoderJob>(),
            prepareCrossEncoder,
            [](const Job& job) { return pairForm(job.as<CrossEncoderJob>().columns); }};
}

} // namespace lathe
