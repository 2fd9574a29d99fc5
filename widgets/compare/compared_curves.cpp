#include "widgets/compare/compared_curves.h"

#include "compare/report.h"
#include "compare/seed_groups.h"
#include "widgets/common/theme.h"
#include "workspace/api/workspace.h"

#include <QCoreApplication>

namespace lathe {
namespace {

bool isUnchanged(const FollowedRun& before, const FollowedRun& after)
{
    const RunSummary& one = before.placed.run;
    const RunSummary& other = after.placed.run;
    return before.metrics.history == after.metrics.history &&
           before.metrics.problem == after.metrics.problem &&
           before.placed.workspace == after.placed.workspace && one.id == other.id &&
           one.labels.name == other.labels.name && one.state == other.state &&
           one.facts == other.facts;
}

QString firstLogProblem(const std::vector<FollowedRun>& runs)
{
    for (const auto& [placed, metrics] : runs) {
        if (metrics.history->damagedRecords > 0)
            return QCoreApplication::translate("ComparePage",
                                               "The log of %1 is damaged, so points are missing.")
                .arg(fromStd(placed.run.labels.name));
        if (!metrics.problem.empty())
            return translated(metrics.problem);
    }
    return {};
}

/// The curve of one metric for a run or a group of seeds. Nothing if none of them has the metric.
std::optional<CurveSource> sourceOfGroup(const std::string& metric,
                                         const std::vector<FollowedRun>& runs,
                                         std::span<const ComparedRun> compared,
                                         const std::vector<std::size_t>& group)
{
    CurveOrigin origin{runs[group.front()].placed.workspace};
    const Series* series = nullptr;
    bool isThinned = false;
    for (const std::size_t run : group) {
        const auto& [placed, metrics] = runs[run];
        const auto found = metrics.history->series().find(metric);
        if (found == metrics.history->series().end())
            continue;
        series = &found->second;
        origin.runs.push_back(placed.run.id);
        origin.logVersions.push_back(metrics.logVersion);
        isThinned = isThinned || metrics.outlines.contains(metric);
    }
    if (series == nullptr)
        return std::nullopt;
    CurveSource source = CurveSource::of(compared[group.front()].run, *series);
    if (group.size() > 1) {
        const Band band = isThinned ? Band() : bandOfGroup(metric, compared, group).value();
        source.series = {band.x, {}, band.mean};
        source.least = band.least;
        source.most = band.most;
        source.name = QCoreApplication::translate("ComparePage", "%1, mean of %2")
                          .arg(fromStd(nameWithoutSeed(source.name.toStdString())),
                               QString::number(origin.runs.size()));
    }
    if (isThinned)
        source.origin = std::move(origin);
    return source;
}

void addGroup(ComparedCurves& curves, std::span<const ComparedRun> compared,
              const std::vector<std::size_t>& group, CurveSwatch swatch, const Progress& progress)
{
    const bool isSpread = std::ranges::any_of(group, [&](std::size_t run) {
        return curves.runs[run].placed.workspace != curves.runs[group.front()].placed.workspace;
    });
    for (const std::size_t run : group) {
        const PlacedRun& placed = curves.runs[run].placed;
        curves.swatches[{placed.workspace.get(), placed.run.id}] = swatch;
        if (isSpread)
            curves.spreadSeeds.emplace(placed.workspace.get(), placed.run.id);
    }
    for (auto& [metric, sources] : curves.sources) {
        progress.throwIfStopped();
        auto source = sourceOfGroup(metric, curves.runs, compared, group);
        if (source && source->origin && isSpread) {
            curves.problem = QCoreApplication::translate(
                "ComparePage", "Fetching every point of the seeds that are in different "
                               "workspaces. Clear “Group seeds” to see their curves now.");
        } else if (source) {
            source->dash = swatch.second;
            sources.push_back(std::move(*source));
        }
    }
}

} // namespace

std::vector<PlacedRun> ComparedCurves::placedRuns() const
{
    std::vector<PlacedRun> all(runs.size());
    std::ranges::transform(runs, all.begin(), &FollowedRun::placed);
    return all;
}

std::vector<RunSummary> ComparedCurves::summaries() const
{
    std::vector<RunSummary> all(runs.size());
    std::ranges::transform(runs, all.begin(),
                           [](const FollowedRun& each) { return each.placed.run; });
    return all;
}

std::shared_ptr<const ComparedCurves>
compareCurves(const std::vector<FollowedRun>& runs, bool groupsSeeds,
              const std::shared_ptr<const ComparedCurves>& earlier, const Progress& progress)
{
    if (earlier && earlier->groupsSeeds == groupsSeeds &&
        std::ranges::equal(earlier->runs, runs, isUnchanged))
        return earlier;
    auto curves = std::make_shared<ComparedCurves>(ComparedCurves{runs, groupsSeeds});
    const std::vector<RunSummary> summaries = curves->summaries();
    std::vector<ComparedRun> compared;
    compared.reserve(runs.size());
    for (const auto& [placed, metrics] : runs)
        compared.push_back({placed.run, metrics.history});
    curves->problem = firstLogProblem(runs);
    curves->options = differingOptions(summaries);
    curves->metrics = metricRows(compared);
    for (const std::string& metric : metricOrder(compared))
        curves->sources.emplace_back(metric, std::vector<CurveSource>());

    std::vector<std::vector<std::size_t>> groups =
        groupsSeeds ? groupedBySeed(summaries) : std::vector<std::vector<std::size_t>>();
    for (std::size_t run = 0; !groupsSeeds && run < runs.size(); ++run)
        groups.push_back({run});
    const std::vector<CurveSwatch> swatches = swatchesOf(summaries, groups);
    for (std::size_t i = 0; i < groups.size(); ++i)
        addGroup(*curves, compared, groups[i], swatches[i], progress);
    return curves;
}

void writeReport(const std::vector<PlacedRun>& runs, const Path& file, const Progress& progress)
{
    const Path place = placeForReport(file);
    std::vector<ComparedRun> compared;
    compared.reserve(runs.size());
    for (const auto& [workspace, run] : runs)
        compared.push_back({run, FollowedHistory(run.id).update(*workspace, progress).history});
    std::optional<RunVerdict> verdict;
    if (allowsVerdict(summariesOf(compared)))
        verdict = compareAnywhere(runs, 0, UINT64_MAX, progress);
    replaceFile(place, htmlReport(compared, verdict));
}

} // namespace lathe
