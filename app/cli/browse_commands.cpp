#include "commands.h"
#include "run_text.h"
#include "terminal.h"

#include "base/numbers.h"

#include <iostream>

namespace lathe::cli {

int listCommand(const Arguments& arguments)
{
    const std::vector<RunSummary> runs = arguments.open()->list();
    Json all = Json::array();
    std::vector<std::vector<std::string>> rows{
        {"ID", "STATE", "JOB", "STEP", "BEST", "STARTED", "NAME"}};
    for (const RunSummary& run : runs) {
        const RunProgress& progress = run.progress;
        all.push_back(toJson(run));
        rows.push_back({run.id, stateName(run.state), run.job,
                        std::to_string(progress.step) + "/" + std::to_string(progress.totalSteps),
                        progress.bestMetric.empty() ? "" : formatFixed(progress.bestValue, 4),
                        run.created > 0 ? formatTime(run.created) : "", run.labels.name});
    }
    if (arguments.json)
        printJson(all);
    else if (runs.empty())
        std::cout << "There are no runs yet. See lathe example.\n";
    else
        printTable(rows);
    return 0;
}

int showCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const RunSummary run = findRun(workspace->list(), arguments.subject);
    Json whole = toJson(run);
    whole["checkpoints"] = Json::array();
    whole["metrics"] = Json::object();
    std::vector<std::vector<std::string>> checkpoints{{}, {"CHECKPOINT", "SIZE", "HEALTH"}};
    for (const auto& [step, bytes, damage] : workspace->inspectCheckpoints(run.id)) {
        whole["checkpoints"].push_back(
            {{"step", step}, {"bytes", bytes}, {"damage", damage.empty() ? Json() : Json(damage)}});
        checkpoints.push_back(
            {stepName(step), formatBytes(bytes), damage.empty() ? "whole" : "damaged: " + damage});
    }
    std::vector<std::vector<std::string>> metrics{{}, {"METRIC", "LAST", "BEST", "AT STEP"}};
    const auto text = [](double value) { return formatNumber(static_cast<float>(value)); };
    for (const auto& [metric, last, best, bestStep] : run.metrics) {
        whole["metrics"][metric] = {{"last", std::isfinite(last) ? Json(last) : Json(text(last))},
                                    {"best", best ? Json(*best) : Json()},
                                    {"best_step", best ? Json(bestStep) : Json()}};
        if (metric.starts_with("validation/") || metric == "train/loss")
            metrics.push_back({metric, text(last), best ? text(*best) : "",
                               best ? std::to_string(bestStep) : ""});
    }
    if (arguments.json) {
        printJson(whole);
        return 0;
    }
    printRun(run, false);
    for (const auto& table : {metrics, checkpoints}) {
        if (table.size() > 2)
            printTable(table);
    }
    return 0;
}

int logsCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const LogPiece log = workspace->log(findRun(workspace->list(), arguments.subject).id, 0);
    if (arguments.json)
        printJson({{"log", log.text}});
    else
        std::cout << printableLines(log.text);
    return 0;
}

int metricsCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const RunSummary run = findRun(workspace->list(), arguments.subject);
    const MetricUpdate update = workspace->metrics(run.id, {});
    if (update.damagedRecords > 0)
        std::cerr << "lathe: the event files in " << printableLines(run.folder.string()) << " have "
                  << countOf(static_cast<std::int64_t>(update.damagedRecords), "damaged record")
                  << ", whose points are missing.\n";
    MetricHistory history;
    history.add(update.events);
    if (!arguments.json) {
        std::cout << history.toCsv();
        return 0;
    }
    Json points = Json::array();
    for (const auto& [metric, series] : history.series()) {
        for (std::size_t i = 0; i < series.steps.size(); ++i) {
            const double value = series.values[i];
            points.push_back(
                {{"metric", metric},
                 {"step", static_cast<std::int64_t>(series.steps[i])},
                 {"value", std::isfinite(value) ? Json(value) : Json(formatNumber(value))}});
        }
    }
    printJson(points);
    return 0;
}

} // namespace lathe::cli
