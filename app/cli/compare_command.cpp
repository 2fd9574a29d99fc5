#include "base/numbers.h"
#include "base/strings.h"
#include "commands.h"
#include "compare/importance.h"
#include "compare/report.h"
#include "compare/seed_groups.h"
#include "terminal.h"
#include "workspace/api/code_comparison.h"
#include "workspace/api/followed_history.h"

#include <iostream>

namespace lathe::cli {
namespace {

constexpr std::size_t mostRowsPrinted = 10;

std::string cellText(const MessageArgument& text)
{
    return text.message.english();
}

template <typename Row>
void printByRun(const char* heading, const std::vector<RunSummary>& runs,
                const std::vector<Row>& rows, auto Row::*title)
{
    Rows table{{heading}};
    for (const RunSummary& run : runs)
        table[0].push_back(run.labels.name + " (" + run.id + ")");
    for (const Row& row : rows) {
        table.push_back({cellText(row.*title)});
        for (std::size_t i = 0; i < runs.size(); ++i)
            table.back().push_back(cellText(row.textOf(i)));
    }
    table.emplace_back();
    if (!rows.empty())
        printTable(table);
}

void printVerdict(const RunVerdict& verdict)
{
    Rows rows;
    std::array<std::size_t, 2> shown{};
    for (const ChangedRow& row : verdict.changed) {
        if (++shown.at(row.isFixed ? 1 : 0) <= mostRowsPrinted)
            rows.push_back({row.isFixed ? "fixed" : "broken", "row " + std::to_string(row.row),
                            row.label, joined(row.texts[1], "  <>  ")});
    }
    printTable(rows);
    if (rows.size() < verdict.changed.size())
        std::cout << "--json has all of these rows.\n";
    std::cout << (rows.empty() ? "" : "\n") << printable(verdict.words.english()) << '\n';
    if (verdict.outcome())
        std::cout << verdict.evidence().english() << '\n'
                  << printable(sentences(verdict.notes).english()) << '\n';
}

void printCode(const CodeComparison& code)
{
    Rows rows{{"MADE WITH", "FIRST", "SECOND"}};
    for (const auto& [name, values] : code.changes)
        rows.push_back({name, values[0], values[1]});
    rows.emplace_back();
    if (!code.changes.empty())
        printTable(rows);
    if (code.diff && !code.diff->empty())
        std::cout << printableLines(*code.diff + code.remark.english()) << '\n';
}

void printImportance(const std::vector<OptionImportance>& options, const MetricRow& metric)
{
    Rows rows{{"OPTION", "IMPORTANCE", "BEST VALUE, by " + metric.name.english()}};
    for (const auto& [key, share, best] : options)
        rows.push_back({key, formatFixed(100 * share, 0) + "%", best});
    if (!options.empty())
        printTable(rows);
}

void printGroups(const GroupedMetrics& grouped)
{
    Rows rows{grouped.names};
    rows[0].insert(rows[0].begin(), "MEAN ± STANDARD DEVIATION");
    for (const auto& [means, texts] : grouped.rows) {
        rows.push_back(texts);
        rows.back().insert(rows.back().begin(), means.name.english());
    }
    rows.emplace_back();
    printTable(rows);
}

Json groupsAsJson(const GroupedMetrics& grouped, const std::vector<RunSummary>& runs,
                  const std::vector<MetricRow>& metrics)
{
    Json list = Json::array();
    for (const std::vector<std::size_t>& group : grouped.groups) {
        Json entry{{"name", nameWithoutSeed(runs[group.front()].labels.name)},
                   {"runs", Json::array()},
                   {"metrics", Json::object()}};
        for (const std::size_t run : group)
            entry["runs"].push_back(runs[run].id);
        for (const MetricRow& metric : metrics) {
            if (const auto spread = spreadOfGroup(metric, group))
                entry["metrics"][metric.name.english()] = {
                    {"mean", spread->mean},
                    {"std", spread->runs > 1 ? Json(spread->deviation) : Json()},
                    {"runs", spread->runs}};
        }
        list.push_back(entry);
    }
    return list;
}

/// The row that --metric names, else the main one.
MetricRow targetRow(const std::vector<MetricRow>& rows, const std::vector<RunSummary>& runs,
                    const std::string& metric)
{
    if (metric.empty())
        return rows.empty() ? MetricRow() : rows[mainMetricRow(rows, runs)];
    std::vector<std::string> names;
    for (const MetricRow& row : rows) {
        const std::string& name = names.emplace_back(row.name.english());
        if (name == metric || name == metric + ", best" || name == metric + ", last")
            return row;
    }
    throw InputError(
        msg("These runs have no metric %1. They have %2.", inQuotes(metric), quotedList(names)));
}

} // namespace

int compareCommand(const Arguments& arguments)
{
    const Path report = arguments.folder.empty() ? Path() : placeForReport(arguments.localTarget());
    const auto workspace = arguments.open();
    const std::vector<RunSummary> all = workspace->list();
    ProgressLine line;
    std::vector<ComparedRun> compared;
    for (const std::string& reference : arguments.words) {
        const std::vector<RunSummary> sweep = sweepNamed(all, reference);
        for (const RunSummary& run : sweep.empty() ? std::vector{findRun(all, reference)} : sweep)
            compared.push_back(
                {run, FollowedHistory(run.id).update(*workspace, line.asProgress()).history});
    }
    if (compared.size() < 2)
        throw InputError(msg("A comparison takes two runs or more, or a sweep."));
    const std::vector<RunSummary> runs = summariesOf(compared);
    std::optional<RunVerdict> verdict;
    CodeComparison code;
    std::vector<PlacedRun> placed(runs.size());
    std::ranges::transform(runs, placed.begin(), [&](const RunSummary& run) {
        return PlacedRun{workspace, run};
    });
    if (allowsVerdict(runs))
        verdict = compareAnywhere(placed, arguments.seed, UINT64_MAX, line.asProgress());
    if (runs.size() == 2)
        code = compareCode(placed[0], placed[1], line.asProgress());
    const std::vector<MetricRow> metrics = metricRows(compared);
    const GroupedMetrics grouped(runs, metrics);
    const MetricRow target = targetRow(metrics, runs, arguments.metric);
    const auto importance = optionImportance(differingOptions(runs), target);
    line.print("");
    if (!report.empty())
        replaceFile(report, htmlReport(compared, verdict));
    if (!arguments.json) {
        printByRun("OPTION", runs, differingOptions(runs), &OptionDifference::key);
        printByRun("METRIC", runs, metrics, &MetricRow::name);
        if (grouped.groups.size() < runs.size())
            printGroups(grouped);
        printImportance(importance, target);
        printCode(code);
        if (verdict)
            printVerdict(*verdict);
        return 0;
    }
    Json answer =
        verdict
            .value_or(RunVerdict{
                .words = msg("There is no verdict. It takes two runs, or two groups of seeds.")})
            .toJson();
    answer["options"] = Json::object();
    for (const OptionDifference& option : differingOptions(runs))
        answer["options"][option.key] = option.values;
    answer["groups"] = groupsAsJson(grouped, runs, metrics);
    answer["code"] = code.toJson();
    answer["importance"] = Json::object();
    for (const auto& [key, share, best] : importance)
        answer["importance"][key] = {{"share", share}, {"best", best}};
    printJson(answer);
    return 0;
}

} // namespace lathe::cli
