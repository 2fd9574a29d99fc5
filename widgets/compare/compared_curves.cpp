#include "widgets/compare/compared_curves.h"

#include "system/parallel.h"
#include "workspace/api/workspace.h"

#include <QCoreApplication>

namespace lathe {
namespace {

void readHistories(Workspace& workspace, const std::vector<RunSummary>& runs,
                   ComparedCurves& curves, const Progress& progress)
{
    const Progress stoppable{{}, progress.stopRequested};
    runInOrder(std::min(usableCores(), 8), runs.size(), [&](std::size_t i) -> Conclusion {
        return [&, run = &runs[i],
                answer = curves.followed.at(runs[i].id)->update(workspace, stoppable)] {
            curves.runs.push_back({*run, answer.history});
            if (curves.problem.isEmpty())
                curves.problem =
                    answer.history->damagedRecords > 0
                        ? QCoreApplication::translate(
                              "ComparePage", "The log of %1 is damaged, so points are missing.")
                              .arg(fromStd(run->labels.name))
                        : translated(answer.problem);
            progress.report(
                {msg("Reading the metrics"), std::ssize(curves.runs), std::ssize(runs)});
        };
    });
}

bool isUnchanged(const ComparedRun& one, const ComparedRun& other)
{
    return one.history == other.history && one.run.id == other.run.id &&
           one.run.labels.name == other.run.labels.name && one.run.state == other.run.state &&
           one.run.facts == other.run.facts;
}

CurveSource bandSource(const std::string& metric, const ComparedCurves& curves,
                       const std::vector<std::size_t>& group, const Band& band)
{
    CurveSource source = CurveSource::of(curves.runs[group.front()].run, {band.x, {}, band.mean});
    const auto count = std::ranges::count_if(group, [&](std::size_t run) {
        return curves.runs[run].history->series().contains(metric);
    });
    source.name =
        QCoreApplication::translate("ComparePage", "%1, mean of %2").arg(source.name).arg(count);
    source.least = band.least;
    source.most = band.most;
    return source;
}

} // namespace

std::shared_ptr<const ComparedCurves>
compareCurves(Workspace& workspace, const std::vector<RunSummary>& runs, bool groupsSeeds,
              const std::shared_ptr<const ComparedCurves>& earlier, const Progress& progress)
{
    auto curves = std::make_shared<ComparedCurves>(ComparedCurves{.groupsSeeds = groupsSeeds});
    for (const RunSummary& run : runs)
        curves->followed[run.id] = earlier && earlier->followed.contains(run.id)
                                       ? earlier->followed.at(run.id)
                                       : std::make_shared<FollowedHistory>(run.id);
    readHistories(workspace, runs, *curves, progress);
    if (earlier && earlier->groupsSeeds == groupsSeeds && earlier->problem == curves->problem &&
        std::ranges::equal(earlier->runs, curves->runs, isUnchanged))
        return earlier;
    curves->options = differingOptions(runs);
    curves->metrics = metricRows(curves->runs);
    for (const std::string& metric : metricOrder(curves->runs))
        curves->sources.emplace_back(metric, std::vector<CurveSource>());

    std::vector<std::vector<std::size_t>> groups =
        groupsSeeds ? groupedBySeed(runs) : std::vector<std::vector<std::size_t>>();
    for (std::size_t run = 0; !groupsSeeds && run < runs.size(); ++run)
        groups.push_back({run});
    std::map<std::uint32_t, int> usesOfColour;
    for (const std::vector<std::size_t>& group : groups) {
        const ComparedRun& first = curves->runs[group.front()];
        const int dash =
            groups.size() <= 12 ? usesOfColour[paletteColour(first.run.labels.colour)]++ : 0;
        for (const std::size_t run : group)
            curves->swatches[runs[run].id] = {first.run.labels.colour, dash};
        for (auto& [metric, sources] : curves->sources) {
            progress.throwIfStopped();
            if (const auto band = bandOfGroup(metric, curves->runs, group)) {
                sources.push_back(
                    group.size() > 1
                        ? bandSource(metric, *curves, group, *band)
                        : CurveSource::of(first.run, first.history->series().find(metric)->second));
                sources.back().dash = dash;
            }
        }
    }
    return curves;
}

} // namespace lathe
