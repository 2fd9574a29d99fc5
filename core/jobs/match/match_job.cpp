#include "jobs/match/match_job.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/examples/business_records.h"
#include "jobs/dropped_files.h"
#include "jobs/match/encoder_input.h"
#include "jobs/match/match_answers.h"
#include "jobs/match/match_run.h"
#include "jobs/match/match_store.h"
#include "models/sidecar/model_checks.h"

namespace lathe {
namespace {

void prepareEncoder(MatchJob& job, const MatchInput& input, Preparation preparation,
                    PreparedJob& prepared, const Progress& progress)
{
    job.model.rules = job.run.rules;
    const auto model = job.model.prepare(preparation, prepared, progress);
    if (!model)
        return;
    blaming("model.source", [&] {
        requireTrainedHead(*model, job.model.source);
        if (job.compute.verify)
            verifiedSidecar(model->path(), progress);
        prepared.fingerprint["model.input"] = EncoderInput(input, *model).hash();
    });
}

PreparedJob prepareMatch(const Job& given, Preparation preparation, const Progress& progress)
{
    auto job = given.as<MatchJob>();
    PreparedJob prepared;
    const MatchInput input(job, prepared, progress);
    if (job.hasEncoder())
        prepareEncoder(job, input, preparation, prepared, progress);
    if (std::exchange(job.compute.ranks, 1) > 1)
        prepared.report.warnings.push_back(msg(
            "compute.ranks has no effect: one process matches the records, on all its threads."));
    const auto records = static_cast<std::int64_t>(input.recordCount());
    prepared.report.steps = MatchSteps(job, records, !input.labels.empty()).total;
    prepared.report.pace = StepPace::spreading(records, prepared.report.steps);
    // A candidate takes about 80 bytes in the parts and the output, and a record is written thrice.
    prepared.report.diskBytes = records * job.candidates * 80 + 3 * input.cellBytes();
    if (job.run.name.empty())
        job.run.name = nameAfterData(job.columns.leftTable);
    prepared.job = Job::from(job);
    return prepared;
}

DataForm matchForm(const Job& given)
{
    const auto job = given.as<MatchJob>();
    DataForm form{hintsForTable(job.columns, TableSide::Left),
                  {{msg("Unused")},
                   {msg("Id"), job.hasOneTable() || job.columns.tableId ? "data.table_id"
                                                                        : "data.left_table_id"}}};
    if (job.hasOneTable()) {
        form.roles.push_back({msg("Compared"), "data.left"});
        return form;
    }
    form.second = {job.columns.rightTable, hintsForTable(job.columns, TableSide::Right),
                   "data.right"};
    const TableLayout right = previewTable(form.second->file, form.second->hints, 1).layout;
    for (std::size_t column = 0; column < std::min<std::size_t>(right.columns.size(), 200);
         ++column) {
        const std::string& name = right.columns[column];
        const bool isNamed =
            right.header && !name.empty() && std::ranges::count(right.columns, name) == 1;
        form.roles.push_back(
            {msg("With %1", name), "data.left", isNamed ? Json(name) : Json(column)});
    }
    return form;
}

std::optional<Job> takeResultOrModel(const std::optional<Job>& edited, const Path& path)
{
    if (MatchStore::isIn(outputIfRun(path)))
        return withFileAt(edited.value_or(Job(jobType(MatchJob::typeName))), "data.previous", path);
    return edited && mayBeModel(path) ? std::optional(withFileAt(*edited, "model.source", path))
                                      : std::nullopt;
}

Example twoTablesExample()
{
    return {"two-tables", msg("Two tables"),
            msg("Finds the customers that are also suppliers, in two generated tables, without "
                "labels."),
            "# The tables are generated. truth.csv only measures the result.\n"
            "job: match\n"
            "name: two-tables\n"
            "data:\n"
            "  left_table: customers.csv\n"
            "  right_table: suppliers.csv\n"
            "  truth: truth.csv\n",
            [] {
                BusinessTables tables = generateBusinessTables(3000, 1);
                return Example::Files{{"customers.csv", std::move(tables.customers)},
                                      {"suppliers.csv", std::move(tables.suppliers)},
                                      {"truth.csv", std::move(tables.truth)}};
            }};
}

void describeTables(OptionSet& set, PairColumns& columns)
{
    set.add("data.left_table", &columns.leftTable, msg("Left table"),
            msg("A table with one record in each row. Alone, the job finds its duplicates."))
        .required();
    set.add("data.right_table", &columns.rightTable, msg("Right table"),
            msg("The table in which to find the left table's records."));
    set.add("data.left", &columns.left, msg("Left columns"),
            msg("The columns to compare. By default, all that both tables have, except ids."));
    set.add("data.right", &columns.right, msg("Right columns"),
            msg("The right table's columns, in the same order."));
    set.add("data.table_id", &columns.tableId, msg("Id column"),
            msg("By default the one called id, else another unique key, else the row's number from "
                "0."))
        .advanced();
    describeIdsOfEachTable(set, columns);
}

} // namespace

MatchSteps::MatchSteps(const MatchJob& job, std::int64_t records, bool hasLabels)
    : searches((records + job.partRows - 1) / job.partRows),
      encoderPairs(job.hasEncoder() ? std::min(job.encoderPairs, records) : 0),
      encoderParts((encoderPairs + encoderPartPairs - 1) / encoderPartPairs),
      total(searches + 2 + (hasLabels ? 1 : 0) + encoderParts)
{
}

void MatchJob::describe(OptionSet& set)
{
    run.describe(set);
    describeTables(set, columns);
    set.add(
        "data.labels", &labels, msg("Labels"),
        msg("Pairs to learn from: a left id, a right id, and 1 or 0. They are never overruled."));
    set.add(
        "data.truth", &truth, msg("Truth"),
        msg("Every true pair of ids, or for one table each id and its cluster. It only measures "
            "the result."));
    set.add("data.previous", &previous, msg("Earlier result"),
            msg("A match run's output folder. Its cluster ids are kept, and its candidates are "
                "reused if the tables are the same."))
        .folder()
        .advanced();
    describeTableHints(set, columns.table);
    set.add("data.part_rows", &partRows, msg("Records in a part"),
            msg("Records whose candidates are found and saved together. One part is one step."))
        .range(1, 1e7)
        .advanced();
    set.add("matching.candidates", &candidates, msg("Candidates"),
            msg("How many nearest records each record is compared with."))
        .range(1, 1000);
    set.add(
           "matching.relation", &relation, msg("Relation"),
           msg("For two tables. With many-to-one, several left records can match one right record. "
               "auto detects it from the records and the labels."))
        .oneOf({"auto", "one-to-one", "many-to-one", "one-to-many", "many-to-many"});
    set.add("matching.threshold", &threshold, msg("Threshold"),
            msg("The lowest score of a match. By default, the one with the highest expected F1."))
        .range(0.001, 0.999)
        .advanced();
    set.add("matching.encoder_pairs", &encoderPairs, msg("Cross-encoder pairs"),
            msg("The most pairs that the cross-encoder scores."))
        .range(1, 1e8)
        .advanced();
    set.add("model.source", &model.source, msg("Cross-encoder"),
            msg("A trained cross-encoder, which gives a second opinion on the pairs in doubt."))
        .model({})
        .optional();
    model.describeRevision(set);
    compute.describe(set);
}

JobType MatchJob::type()
{
    return {.name = typeName,
            .title = msg("Match tables"),
            .summary =
                msg("Finds the records of two tables that are the same thing, or one table's "
                    "duplicates. It needs no labels."),
            .mainFile = "data.left_table",
            .mainFileAdvice =
                msg("One table of records, to find its duplicates, or two, to match them."),
            .mainCurves = {"speed/examples_per_second"},
            .options = optionsOf<MatchJob>(),
            .prepare = prepareMatch,
            .dataForm = matchForm,
            .tableFit = {{TableShape::TwoTables, 0}, {TableShape::Unknown, 6}},
            .secondFile = "data.right_table",
            .takePath = takeResultOrModel,
            .examples = {twoTablesExample()},
            .run = [](RunContext& context) { return matchRecords(context, {}); },
            .needsEngine = [](const Job& job) { return job.as<MatchJob>().hasEncoder(); },
            .answerers = matchAnswerers()};
}

} // namespace lathe
