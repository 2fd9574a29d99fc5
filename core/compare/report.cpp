#include "compare/report.h"

#include "base/clock.h"
#include "base/strings.h"
#include "base/version.h"
#include "compare/report_plots.h"
#include "compare/run_fields.h"
#include "compare/seed_groups.h"

namespace lathe {
namespace {

constexpr std::size_t mostReportedRows = 500;

constexpr const char* reportHead = R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Comparison of runs</title>
<style>
:root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif }
body { max-width: 1200px; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; display: block; overflow-x: auto }
th, td { text-align: left; vertical-align: top; padding: 4px 14px 4px 0; border-bottom: 1px solid #8884 }
figure { display: inline-block; margin: 0 0 1em; width: 390px; max-width: 100% }
text { font-size: 13px; fill: #888 }
.marker { font-size: 10px; text-anchor: middle; dominant-baseline: central }
.verdict { font-size: 1.3em; font-weight: 600 }
</style>
)";

std::string element(const std::string& name, std::string_view text)
{
    return "<" + name + ">" + escapedHtml(text) + "</" + name + ">";
}

std::string rowOf(const std::vector<std::string>& cells, const char* name = "td")
{
    std::string row = "<tr>";
    for (const std::string& cell : cells)
        row += element(name, cell);
    return row + "</tr>\n";
}

std::string runsSection(std::span<const RunSummary> runs,
                        const std::vector<std::vector<std::size_t>>& groups,
                        std::span<const CurveSwatch> swatches)
{
    std::string html =
        "<table>" + rowOf({"Run", "Id", "Job", "State", "Started", "Tags", "Note"}, "th");
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (const std::size_t i : groups[group]) {
            html += "<tr><td>" + htmlMarker(swatches[group]) + " " +
                    escapedHtml(runs[i].labels.name) + "</td>";
            for (const char* field : {"id", "job", "state", "started", "tag", "note"})
                html += element("td", fieldText(fieldOf(runs[i], field)));
            html += "</tr>\n";
        }
    }
    return html + "</table>\n";
}

std::string changedRowsSection(const RunVerdict& verdict)
{
    std::string html = element("h2", "Rows that changed") + "<table>" +
                       rowOf({"Row", "Change", "Label", "First", "Second", "Text"}, "th");
    std::array<std::size_t, 2> shown{};
    for (const ChangedRow& row : verdict.changed) {
        if (++shown.at(row.isFixed ? 1 : 0) <= mostReportedRows)
            html += rowOf({std::to_string(row.row), row.isFixed ? "fixed" : "broken", row.label,
                           row.predictions[0], row.predictions[1], joined(row.texts[1], "  ⟷  ")});
    }
    return html + "</table>\n" +
           (std::ranges::max(shown) > mostReportedRows
                ? element("p", "These are the first " + std::to_string(mostReportedRows) +
                                   " of each kind.")
                : "");
}

/// A table with a column for each run. `title` gives a row's heading, and `cell` gives HTML.
template <typename Row, typename Title, typename Cell>
std::string tableByRun(std::span<const RunSummary> runs, const std::vector<Row>& rows, Title title,
                       Cell cell)
{
    std::string html = "<table><tr><th></th>";
    for (const RunSummary& run : runs)
        html += element("th", run.labels.name);
    for (const Row& row : rows) {
        html += "</tr>\n<tr>" + element("th", std::invoke(title, row));
        for (std::size_t i = 0; i < runs.size(); ++i)
            html += "<td>" + cell(row, i) + "</td>";
    }
    return html + "</tr></table>\n";
}

std::string seedsSection(const GroupedMetrics& grouped)
{
    std::vector<std::string> cells = grouped.names;
    cells.insert(cells.begin(), "");
    std::string html =
        element("h2", "Mean and standard deviation over seeds") + "<table>" + rowOf(cells, "th");
    for (const auto& [means, texts] : grouped.rows) {
        cells = texts;
        cells.insert(cells.begin(), means.name.english());
        html += rowOf(cells);
    }
    return html + "</table>\n";
}

/// Recognises one of Lathe's reports by its first and last lines, which every version of Lathe
/// writes.
bool isReport(const File& file)
{
    const std::string_view head = reportHead;
    const std::string_view start = head.substr(0, head.find("<style>"));
    std::string found(start.size(), '\0');
    file.readAt(0, found.data(), found.size());
    const std::string end = file.readFrom(std::max<std::uint64_t>(file.size(), 200) - 200);
    return found == start && end.find("<p>Written by Lathe ") != std::string::npos &&
           end.ends_with("</html>\n");
}

} // namespace

Path placeForReport(const Path& file)
{
    std::error_code missing;
    if (!std::filesystem::exists(std::filesystem::symlink_status(file, missing))) {
        if (!std::filesystem::is_directory(file.parent_path(), missing))
            throw InputError(msg("There is no folder %1.", file.parent_path()));
        return file;
    }
    if (std::filesystem::is_regular_file(file, missing)) {
        if (const File old = File::openToRead(file); old.size() == 0 || isReport(old))
            return std::filesystem::canonical(file);
    }
    throw InputError(
        msg("%1 exists already, and is not one of Lathe's reports. Choose another name.", file));
}

std::string htmlReport(std::span<const ComparedRun> compared,
                       const std::optional<RunVerdict>& verdict)
{
    const std::vector<RunSummary> runs = summariesOf(compared);
    const auto groups = groupedBySeed(runs);
    const std::vector<CurveSwatch> swatches = swatchesOf(runs, groups);
    std::string html =
        reportHead + element("h1", "Comparison of runs") + runsSection(runs, groups, swatches);
    if (verdict) {
        html += "<p class='verdict'>" + escapedHtml(verdict->words.english()) + "</p>" +
                element("p", verdict->evidence().english());
        html += element("p", sentences(verdict->notes).english());
    }
    const std::vector<OptionDifference> options = differingOptions(runs);
    html += element("h2", "Options that differ");
    html += options.empty() ? element("p", "None.")
                            : tableByRun(runs, options, &OptionDifference::key,
                                         [](const OptionDifference& row, std::size_t i) {
                                             return escapedHtml(row.textOf(i));
                                         });
    if (groups.size() < runs.size())
        html += seedsSection({runs, metricRows(compared)});
    html += element("h2", "Metrics") +
            tableByRun(
                runs, metricRows(compared), [](const MetricRow& row) { return row.name.english(); },
                [](const MetricRow& row, std::size_t i) {
                    return element(row.wins(i) ? "b" : "span", row.textOf(i).english());
                });
    html += element("h2", "Curves");
    if (groups.size() < runs.size())
        html += element("p", "Runs that differ only in their seed are drawn as their mean, in a "
                             "band from the lowest to the highest.");
    for (const std::string& metric : metricOrder(compared))
        html += "<figure>" + element("figcaption", metric) +
                svgPlot(metric, compared, groups, swatches) + "</figure>\n";
    if (verdict && !verdict->changed.empty())
        html += changedRowsSection(*verdict);
    return html +
           element("p",
                   "Written by Lathe " + latheVersion() + " at " + formatTime(wallTime()) + ".") +
           "\n</html>\n";
}

} // namespace lathe
