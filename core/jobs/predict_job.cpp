#include "jobs/predict_job.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/pair_files.h"
#include "sidecar/model_sidecar.h"

#include <algorithm>

namespace lathe {
namespace {

/// Makes the record text read as it did in training.
void adoptTrainedFields(PredictJob& job, const std::vector<std::string>& trained,
                        CheckReport& report)
{
    if (!job.columns.fields.empty())
        return;
    PairColumns& columns = job.columns;
    columns = PairReader(job.input, columns, Labels::Ignored).columns();
    const std::vector<std::string> found = columns.fields;
    const auto has = [&](const std::string& name) { return std::ranges::count(found, name) == 1; };
    const std::string expected = trained.empty() ? "plain text" : joined(trained, ", ");
    if (!trained.empty() && std::ranges::all_of(trained, has)) {
        const PairColumns all = columns;
        columns.left.clear();
        columns.right.clear();
        for (const std::string& name : trained) {
            const auto index = std::ranges::find(found, name) - found.begin();
            columns.left.push_back(all.left[index]);
            columns.right.push_back(all.right[index]);
        }
        columns.fields = trained;
    } else if (columns.left.size() == trained.size()) {
        columns.fields = trained;
        report.warnings.push_back(
            "The columns are read, in their order, as the model's fields: " + expected + ".");
    } else if (found.empty() != trained.empty()) {
        report.warnings.push_back("The model was trained on " + expected + ", but gets " +
                                  (found.empty() ? "plain text" : joined(found, ", ")) + ".");
    } else if (!found.empty()) {
        throw InputError("The model was trained on " + expected + ", but the records of " +
                             job.input.string() + " have " + joined(found, ", ") +
                             ". Set data.left and data.right, or data.fields to score them anyway.",
                         "data.left");
    }
}

void adoptModel(PredictJob& job, const ModelFolder& model, CheckReport& report)
{
    if (!model.missingHeadWeights().empty())
        throw InputError(job.model.source + " has no trained one-logit head, so its scores would " +
                             "be random. Fine-tune it with a cross-encoder job first.",
                         "model.source");
    const auto sidecar = blaming("model.source", [&] { return ModelSidecar::read(model.path()); });
    if (job.maxLength == 0)
        job.maxLength =
            sidecar ? sidecar->maxLength : std::min<std::int64_t>(512, model.config().maxLength());
    requireLengthFits(model, job.maxLength);
    if (!job.threshold)
        job.threshold = sidecar ? sidecar->threshold : 0.5;
    if (sidecar)
        blaming("data.input", [&] { adoptTrainedFields(job, sidecar->fields, report); });
}

PreparedJob preparePredict(const Job& given, Preparation preparation, const Progress& progress)
{
    auto job = given.as<PredictJob>();
    PreparedJob prepared;
    job.compute.chosenGpu();
    if (const auto model = job.model.prepare(preparation, prepared, progress))
        adoptModel(job, *model, prepared.report);
    const std::int64_t rows =
        preparePairFile("data.input", job.input, job.columns, Labels::Ignored, prepared, progress)
            .rows;
    prepared.report.steps = (rows + job.partRows - 1) / job.partRows;
    prepared.report.pace = {job.partRows, rows};
    // A row takes about 32 bytes, once in its part and once in the output.
    prepared.report.diskBytes = static_cast<std::uint64_t>(rows) * 2 * 32;
    if (job.run.name.empty())
        job.run.name = nameAfterData(job.input);
    prepared.job = Job::from(job);
    return prepared;
}

} // namespace

void PredictJob::describe(OptionSet& set)
{
    run.describe(set);
    set.add("data.input", &input, "Pairs to score", "The file to score. It needs no labels.")
        .required();
    describePairColumns(set, columns);
    set.add("data.part_rows", &partRows, "Rows in a part",
            "Rows that are sorted by length, scored and saved together. One part is one step.")
        .range(1, 1e7)
        .advanced();
    set.add("model.source", &model.source, "Model",
            "A trained cross-encoder, such as a run's output folder.")
        .model({})
        .required();
    model.describeRevision(set);
    set.add("model.max_length", &maxLength, "Longest pair",
            "In tokens. 0 takes the length from training; for other models, at most 512.")
        .range(0, 1e6)
        .advanced();
    set.add("model.threshold", &threshold, "Threshold",
            "The lowest score that counts as a match. By default the one from training, else 0.5.")
        .range(0, 1);
    compute.describe(set);
}

JobType PredictJob::type()
{
    return {typeName,
            "Score pairs",
            "Gives each pair of a file its probability of being a match.",
            "data.input",
            {"speed/examples_per_second"},
            optionsOf<PredictJob>(),
            preparePredict};
}

} // namespace lathe
