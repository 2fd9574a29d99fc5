#include "widgets/plot/thinned_curves.h"

#include "workspace/api/followed_history.h"
#include "workspace/api/workspace.h"

#include <set>

namespace lathe {
namespace {

using HeldCurve = std::shared_ptr<const ThinnedCurves::Held>;

constexpr std::size_t mostCurvesAskedAtOnce = 400;
constexpr int millisecondsAfterAFailedFetch = 5000;

Curve curveOfTable(const PointTable& table)
{
    if (table.empty())
        return {};
    Curve curve{.x = table[0], .y = table[1]};
    if (table.size() > 2) {
        curve.least = table[2];
        curve.most = table[3];
    }
    return curve;
}

Curve fetchWholeCurve(const ThinnedCurves::Wanted& wanted, const Progress& progress)
{
    const CurveView& view = wanted.view;
    std::vector<std::pair<SharedList<double>, IndexedValues>> curves;
    for (const std::string& run : view.runs) {
        const FollowedHistory::Snapshot whole =
            FollowedHistory(run, FollowedHistory::Detail::EveryPoint, view.metric)
                .update(*wanted.origin.workspace, progress);
        if (!whole.problem.empty())
            throw Error(whole.problem);
        for (const auto& [metric, series] : whole.history->series()) {
            if (!view.isByTime)
                curves.emplace_back(series.steps, series.values);
            else if (!series.times.empty())
                curves.emplace_back(series.times, series.valuesByTime());
        }
    }
    if (curves.size() == 1)
        return {.x = curves[0].first, .y = curves[0].second};
    const Band band = bandOf(curves);
    return {.x = band.x, .y = band.mean};
}

/// Returns the first few of `due`, brought up to date from `earlier`.
std::vector<HeldCurve> fetchThinned(const std::vector<ThinnedCurves::Wanted>& due,
                                    const std::vector<HeldCurve>& earlier, const Progress& progress)
{
    ThinCurves question;
    for (std::size_t i = 0; i < due.size(); ++i)
        question.curves.push_back({due[i].view, earlier[i]->hash});
    const ThinCurves::Answer changes = due.front().origin.workspace->inspect(question, progress);
    WireReader::require(!changes.empty() && changes.size() <= due.size());
    std::vector<HeldCurve> arrived;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        ThinnedCurves::Held held{due[i], changes[i].appliedTo(earlier[i]->points)};
        held.hash = held.points.hash();
        held.curve = curveOfTable(held.points.raw);
        if (!held.points.smoothed.empty())
            held.curve.smoothed = std::make_shared<const Curve>(curveOfTable(held.points.smoothed));
        held.curve.fetchAll = std::bind_front(fetchWholeCurve, due[i]);
        arrived.push_back(std::make_shared<const ThinnedCurves::Held>(std::move(held)));
    }
    return arrived;
}

} // namespace

ThinnedCurves::Key ThinnedCurves::keyOf(const Wanted& wanted)
{
    return {wanted.view.runs, wanted.view.metric, wanted.view.isByTime};
}

ThinnedCurves::Supply& ThinnedCurves::supplyOf(const Workspace* workspace)
{
    const auto [place, isNew] = m_supplies.try_emplace(workspace);
    Supply* supply = &place->second;
    if (!isNew)
        return *supply;
    supply->pause.setSingleShot(true);
    connect(&supply->pause, &QTimer::timeout, this, [this, supply] { fetch(*supply); });
    connect(&supply->fetching, &Background::failed, this, [this, supply](const Failure& failure) {
        supply->problem = failure.message;
        supply->pause.start(millisecondsAfterAFailedFetch);
        emit changed();
    });
    return *supply;
}

void ThinnedCurves::want(const std::vector<Wanted>& curves)
{
    for (auto& [workspace, supply] : m_supplies)
        supply.wanted.clear();
    for (const Wanted& wanted : curves)
        supplyOf(wanted.origin.workspace.get()).wanted.push_back(wanted);
    std::erase_if(m_supplies, [](const auto& entry) { return entry.second.wanted.empty(); });
    for (auto& [workspace, supply] : m_supplies) {
        std::set<Key> keys;
        std::ranges::transform(supply.wanted, std::inserter(keys, keys.end()), keyOf);
        std::erase_if(supply.held, [&](const auto& held) { return !keys.contains(held.first); });
        if (!keys.contains(supply.firstAsked))
            supply.fetching.cancel();
        fetch(supply);
    }
}

void ThinnedCurves::fetch(Supply& supply)
{
    if (supply.fetching.isBusy() || supply.pause.isActive())
        return;
    std::vector<Wanted> due;
    HeldCurves earlier;
    for (const Wanted& wanted : supply.wanted) {
        const auto found = supply.held.find(keyOf(wanted));
        const auto held = found == supply.held.end() ? nullptr : found->second;
        if (due.size() < mostCurvesAskedAtOnce &&
            (!held || held->wanted.view != wanted.view ||
             held->wanted.origin.logVersions != wanted.origin.logVersions)) {
            due.push_back(wanted);
            earlier.push_back(held ? held : std::make_shared<const Held>());
        }
    }
    if (due.empty())
        return;
    supply.firstAsked = keyOf(due.front());
    supply.fetching.run(
        [due, earlier](const Progress& progress) { return fetchThinned(due, earlier, progress); },
        [this, &supply](const HeldCurves& arrived) {
            for (const auto& held : arrived)
                supply.held[keyOf(held->wanted)] = held;
            supply.problem.clear();
            fetch(supply);
            emit changed();
        });
}

const ThinnedCurves::Held* ThinnedCurves::find(const Wanted& wanted) const
{
    const auto supply = m_supplies.find(wanted.origin.workspace.get());
    if (supply == m_supplies.end())
        return nullptr;
    const auto found = supply->second.held.find(keyOf(wanted));
    return found == supply->second.held.end() ? nullptr : found->second.get();
}

QString ThinnedCurves::problem() const
{
    for (const auto& [workspace, supply] : m_supplies) {
        if (!supply.problem.isEmpty())
            return supply.problem;
    }
    return {};
}

} // namespace lathe
