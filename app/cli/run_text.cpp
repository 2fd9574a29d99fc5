#include "run_text.h"
#include "terminal.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "compare/result_caveats.h"
#include "compare/run_fields.h"
#include "jobs/review_questions.h"

namespace lathe::cli {

std::string metricText(const Json& value)
{
    if (value.is_string())
        return value;
    if (!value.is_object())
        return value.is_number_float() ? formatFixed(value, value >= 10 ? 1 : 4) : value.dump();
    std::vector<std::string> metrics;
    for (const auto& [name, metric] : value.items()) {
        if (!metric.is_array() && name != "overlap")
            metrics.push_back(name + " " +
                              (name == "threshold"  ? metric.dump()
                               : metric.is_object() ? "(" + metricText(metric) + ")"
                                                    : metricText(metric)));
    }
    return joined(metrics, ", ");
}

void printRun(const RunSummary& run, bool json)
{
    if (json) {
        printJson(toJson(run));
        return;
    }
    const RunProgress& progress = run.progress;
    Rows rows{{"run", run.id + " (" + run.labels.name + ")"},
              {"job", run.job},
              {"state",
               stateName(run.state) + " at step " + std::to_string(progress.step) +
                   (progress.totalSteps > 0 ? " of " + std::to_string(progress.totalSteps) : "")}};
    for (const char* field : {"tags", "note", "parent", "sweep"}) {
        if (const std::string text = fieldText(fieldOf(run, field)); !text.empty())
            rows.push_back({field, text});
    }
    if (run.imported)
        rows.push_back({"source", run.imported->source.folder});
    if (run.slurmJob != 0)
        rows.push_back({"slurm job", std::to_string(run.slurmJob)});
    if (run.state == RunState::Queued && !progress.stage.empty())
        rows.push_back({"queue", progress.stage.english()});
    if (!run.error.empty())
        rows.push_back({"cause", run.error.english()});
    if (!run.edited.empty())
        rows.push_back({"edited", joined(run.edited, ", ")});
    if (run.result.is_null() && !progress.bestMetric.empty())
        rows.push_back({"best", progress.bestMetric + " " + formatFixed(progress.bestValue, 4) +
                                    " at step " + std::to_string(progress.bestStep)});
    for (const auto& [name, value] : run.result.items()) {
        if (name == "notes") {
            for (const Json& note : value)
                rows.push_back({"note", metricText(note)});
        } else if (!value.empty() && name != "warnings") {
            rows.push_back({name, name == "threshold" ? value.dump() : metricText(value)});
        }
        const bool mainSplit = name == (run.result.contains("test") ? "test" : "validation");
        for (Json own : mainSplit&& value.is_object() ? value.value("classes", Json()) : Json()) {
            const std::string label = own.value("class", "");
            own.erase("class");
            rows.push_back({"  class " + label, metricText(own)});
        }
    }
    if (run.result.is_null() && !progress.warning.empty())
        rows.push_back({"warning", progress.warning.english()});
    for (const std::string& caveat : inEnglish(resultCaveats(run.result)))
        rows.push_back({"warning", caveat});
    rows.push_back({"folder", run.folder});
    if (run.state == RunState::Finished)
        rows.push_back({"output", RunFolder(run.folder).output()});
    if (run.state == RunState::Finished && run.type() != nullptr && run.type()->nextStep)
        rows.push_back({"next step", "lathe next " + run.id});
    if (run.state == RunState::Finished && run.type() != nullptr &&
        run.type()->answers(NextForReview::name))
        rows.push_back({"to improve it", "lathe review " + run.id});
    if (run.canResume())
        rows.push_back({"to go on", "lathe resume " + run.id});
    printTable(rows);
}

std::uint64_t readLog(Workspace& workspace, const std::string& id, std::uint64_t offset,
                      const std::function<void(const std::string&)>& take)
{
    LogPiece piece{.end = offset, .hasMore = true};
    while (piece.hasMore) {
        piece = workspace.log(id, piece.end);
        take(piece.text);
    }
    return piece.end;
}

void printRuns(const std::vector<RunSummary>& runs, const std::vector<std::string>& columns,
               bool json)
{
    Json all = Json::array();
    Rows rows{columns};
    if (columns.empty())
        rows[0] = {"ID", "STATE", "JOB", "STEP", "BEST", "STARTED", "NAME"};
    for (const RunSummary& run : runs) {
        const RunProgress& progress = run.progress;
        all.push_back(toJson(run));
        rows.emplace_back();
        for (const std::string& column : columns)
            rows.back().push_back(fieldText(all.back()["fields"][column] = fieldOf(run, column)));
        if (columns.empty())
            rows.back() = {
                run.id,
                stateName(run.state),
                run.job,
                std::to_string(progress.step) +
                    (progress.totalSteps > 0 ? "/" + std::to_string(progress.totalSteps) : ""),
                progress.bestMetric.empty() ? "" : formatFixed(progress.bestValue, 4),
                fieldText(fieldOf(run, "started")),
                run.labels.name};
    }
    if (json)
        printJson(all);
    else
        printTable(rows);
}

} // namespace lathe::cli
