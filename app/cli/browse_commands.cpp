#include "commands.h"
#include "run_text.h"
#include "terminal.h"

#include "base/numbers.h"

#include "base/strings.h"
#include "runs/checkpoints.h"
#include "workspace/api/code_comparison.h"
#include "workspace/api/followed_history.h"
#include "workspace/api/run_questions.h"
#include <iostream>

namespace lathe::cli {
namespace {

/// Nothing for an imported run, or for one whose options cannot be read.
std::optional<RunDetails> detailsIfAny(Workspace& workspace, const RunSummary& run)
{
    try {
        return workspace.details(run.id);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Null for an imported run. A record that cannot be read is named in `remarks`.
Json provenanceIfAny(Workspace& workspace, const RunSummary& run, Rows& remarks)
{
    try {
        Json provenance = run.imported ? Json() : workspace.inspect(ReadProvenance{run.folder});
        if (run.type() != nullptr && run.type()->runsUserProgram) {
            for (const auto& [name, text] : provenanceLines(provenance))
                remarks.push_back({name, text});
        }
        return provenance;
    } catch (const InputError& error) {
        remarks.push_back({"warning", error.what()});
        return nullptr;
    }
}

void addSystemLoad(Workspace& workspace, const RunSummary& run, MetricHistory& history)
{
    for (const auto& [metric, curve] : workspace.inspect(ReadSystemLoad{run.folder})) {
        for (std::size_t i = 0; i < curve.seconds.size(); ++i)
            history.add(metric, static_cast<std::int64_t>(curve.seconds[i]), std::nullopt,
                        curve.values.at(i));
    }
    history.sortByStep();
}

} // namespace

int showCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const RunSummary run = arguments.runIn(*workspace);
    Json whole = toJson(run);
    whole["checkpoints"] = Json::array();
    whole["metrics"] = Json::object();
    const auto details = detailsIfAny(*workspace, run);
    whole["notes"] = details ? Json(inEnglish(details->notes)) : Json::array();
    whole["warnings"] = details ? Json(inEnglish(details->warnings)) : Json::array();
    Rows remarks{{}};
    for (const Json& note : whole["notes"])
        remarks.push_back({"note", note.get<std::string>()});
    // A result has the warnings too, and is printed with them.
    for (const Json& warning : run.result.contains("warnings") ? Json() : whole["warnings"])
        remarks.push_back({"warning", warning.get<std::string>()});
    whole["provenance"] = provenanceIfAny(*workspace, run, remarks);
    whole["edited"] = run.edited;
    whole["options"] = run.facts->options();
    Rows checkpoints{{}, {"CHECKPOINT", "SIZE", "HEALTH"}};
    const auto entries =
        run.checkpoints.empty() ? std::vector<CheckpointEntry>() : workspace->checkpoints(run.id);
    for (auto entry = entries.rbegin(); entry != entries.rend() && !entry->isOutput; ++entry) {
        const std::optional<Message> found = workspace->inspect(FindDamage{*entry});
        if (!found)
            continue;
        const std::string damage = found->english();
        whole["checkpoints"].push_back({{"step", entry->step},
                                        {"bytes", entry->bytes},
                                        {"damage", damage.empty() ? Json() : Json(damage)}});
        checkpoints.push_back({stepName(entry->step), formatBytes(entry->bytes),
                               damage.empty() ? "whole" : "damaged: " + damage});
    }
    Rows metrics{{}, {"METRIC", "LAST", "BEST", "AT STEP"}};
    const auto text = [](double value) { return formatNumber(static_cast<float>(value)); };
    for (const auto& [metric, last, best, bestStep] : run.facts->metrics()) {
        whole["metrics"][metric] = {{"last", numberOrWord(last)},
                                    {"best", valueOrNull(best)},
                                    {"best_step", best ? Json(bestStep) : Json()}};
        if (metric.starts_with("validation/") || metric == "train/loss" || run.imported)
            metrics.push_back({metric, text(last), best ? text(*best) : "",
                               best ? std::to_string(bestStep) : ""});
    }
    if (arguments.json) {
        printJson(whole);
        return 0;
    }
    printRun(run, false);
    if (remarks.size() > 1)
        printTable(remarks);
    for (const auto& table : {metrics, checkpoints}) {
        if (table.size() > 2)
            printTable(table);
    }
    return 0;
}

int logsCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    std::string whole;
    readLog(*workspace, arguments.runIn(*workspace).id, 0, [&](const std::string& text) {
        if (arguments.json)
            whole += text;
        else
            std::cout << printableLines(text);
    });
    if (arguments.json)
        printJson({{"log", whole}});
    return 0;
}

int metricsCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const RunSummary run = arguments.runIn(*workspace);
    const FollowedHistory::Snapshot answer = FollowedHistory(run.id).update(*workspace, {});
    if (!answer.problem.empty())
        throw InputError(answer.problem);
    MetricHistory history = *answer.history;
    if (arguments.system)
        addSystemLoad(*workspace, run, history);
    if (!history.warning.empty())
        std::cerr << "lathe: " << printable(history.warning.english()) << '\n';
    if (history.damagedRecords > 0)
        std::cerr << "lathe: the event files of " << run.id << " have "
                  << countOf(static_cast<std::int64_t>(history.damagedRecords), "damaged record")
                         .english()
                  << ", whose points are missing.\n";
    if (!arguments.json) {
        std::cout << history.toCsv();
        return 0;
    }
    Json points = Json::array();
    for (const auto& [metric, series] : history.series()) {
        for (std::size_t i = 0; i < series.steps.size(); ++i) {
            const double value = series.values[i];
            points.push_back({{"metric", metric},
                              {"step", static_cast<std::int64_t>(series.steps[i])},
                              {"value", numberOrWord(value)}});
        }
    }
    printJson(points);
    return 0;
}

} // namespace lathe::cli
