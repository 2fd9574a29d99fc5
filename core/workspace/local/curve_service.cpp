#include "workspace/local/curve_service.h"

#include "base/secrets/known_secrets.h"
#include "runs/run_secrets.h"
#include "scheduler/run_summary.h"
#include "workspace/api/file_transfer.h"
#include "workspace/local/log_overview.h"

namespace lathe {
namespace {

constexpr std::size_t mostCurveBytesAtOnce = 1'000'000;
constexpr std::size_t mostLogWatches = 64;

std::vector<MediaItem> itemsOfTag(const MetricHistory& history, const MediaTag& tag)
{
    const auto found = history.media().find(tag);
    return found == history.media().end() ? std::vector<MediaItem>() : itemsByStep(found->second);
}

} // namespace

HistoryChanges CurveService::history(const RunFolder& run, const HistoryCursor& cursor,
                                     const Progress& progress)
{
    const bool wantsOverview = cursor.isRemote && cursor.takesOutlines && cursor.series.empty() &&
                               cursor.onlyMetric.empty();
    if (auto stored = wantsOverview ? LogOverview::load(run, LogVersion(run).now()) : std::nullopt)
        return std::move(stored->history);
    const HistoryCache::Reading reading =
        m_histories.read(run, HistoryCache::Use::Following, progress);
    if (wantsOverview)
        LogOverview::store(run, reading);
    HistoryChanges changes = HistoryChanges::since(cursor, *reading.history);
    changes.problem = reading.problem;
    changes.logVersion = reading.logVersion;
    return changes;
}

std::optional<std::string> CurveService::answer(const EncodedQuestion& question,
                                                const Progress& progress)
{
    if (question.name == WatchLogs::name)
        return encoded(watch(decoded<WatchLogs>(question.arguments)));
    if (question.name == ListMedia::name)
        return encoded(listMedia(decoded<ListMedia>(question.arguments), progress));
    if (question.name == ReadMedia::name)
        return encoded(findMedia(decoded<ReadMedia>(question.arguments), progress));
    if (question.name != ThinCurves::name)
        return std::nullopt;
    ThinCurves::Answer changes;
    std::size_t bytes = 0;
    for (const ThinCurves::Wanted& wanted : decoded<ThinCurves>(question.arguments).curves) {
        bytes += encoded(changes.emplace_back(changeOf(wanted, progress))).size();
        if (bytes > mostCurveBytesAtOnce)
            break;
    }
    return encoded(changes);
}

void CurveService::trim()
{
    m_histories.trim();
    const std::lock_guard lock(m_mutex);
    std::erase_if(m_curves, [&](const auto& curve) {
        return !std::ranges::all_of(std::get<0>(curve.first),
                                    [&](const std::string& id) { return m_histories.holds(id); });
    });
}

RunFolder CurveService::folderOf(const std::string& id) const
{
    if (!isPlainFileName(id) || id.starts_with('.'))
        throw noSuchRun(id, m_runs);
    return RunFolder(m_runs / id);
}

std::shared_ptr<CurveService::Watch> CurveService::watchFor(const WatchLogs& question)
{
    WireReader::require(question.runs.size() <= WatchLogs::mostRuns);
    const std::lock_guard lock(m_mutex);
    if (question.runs.empty())
        return m_watches.contains(question.runsHash) ? m_watches[question.runsHash] : nullptr;
    const auto watch = std::make_shared<Watch>();
    for (const std::string& id : question.runs)
        watch->logs.emplace_back(id, LogVersion(folderOf(id)));
    if (m_watches.size() >= mostLogWatches)
        m_watches.clear();
    return m_watches[question.runsHash] = watch;
}

WatchLogs::Answer CurveService::watch(const WatchLogs& question)
{
    const std::shared_ptr<Watch> watched = watchFor(question);
    if (!watched)
        return {.knowsRuns = false};
    const std::lock_guard lock(watched->mutex);
    WatchLogs::Answer answer;
    for (auto& [id, version] : watched->logs) {
        m_histories.keepFollowing(id);
        answer.versions.push_back(version.now());
    }
    if (shortHashOf(encoded(answer.versions)) == question.versionsHash)
        answer.versions.clear();
    return answer;
}

ListMedia::Answer CurveService::listMedia(const ListMedia& question, const Progress& progress)
{
    const auto history =
        m_histories.read(folderOf(question.run), HistoryCache::Use::Following, progress).history;
    ListMedia::Answer answer;
    for (const auto& [tag, items] : history->media())
        answer.tags.push_back(tag);
    for (const MediaItem& item : itemsOfTag(*history, question.tag))
        answer.steps.push_back(item.step);
    return answer;
}

ReadMedia::Answer CurveService::findMedia(const ReadMedia& question, const Progress& progress)
{
    const RunFolder run = folderOf(question.run);
    const std::vector<MediaItem> items = itemsOfTag(
        *m_histories.read(run, HistoryCache::Use::Following, progress).history, question.tag);
    const auto after = std::ranges::upper_bound(items, question.step, {}, &MediaItem::step);
    if (after == items.begin())
        return std::nullopt;
    ReadMedia::Found found{after[-1].step, readMedia(after[-1])};
    found.content.text = KnownSecrets(secretsOf(run)).masked(found.content.text);
    return found;
}

ThinnedCurve CurveService::thin(const CurveView& view, CurveThinner& thinner,
                                const Progress& progress)
{
    if (view == CurveView::usual(view.runs.front(), view.metric)) {
        const RunFolder run = folderOf(view.runs.front());
        if (auto stored = LogOverview::load(run, LogVersion(run).now());
            stored && stored->curves.contains(view.metric))
            return std::move(stored->curves[view.metric]);
    }
    CurveThinner::Histories histories;
    for (const std::string& id : view.runs)
        histories.push_back(
            m_histories
                .read(folderOf(id), HistoryCache::Use::Following, {{}, progress.stopRequested})
                .history);
    return thinner.thin(histories, view);
}

CurveChange CurveService::changeOf(const ThinCurves::Wanted& wanted, const Progress& progress)
{
    const CurveView& view = wanted.view;
    WireReader::require(!view.runs.empty() && (view.runs.size() == 1 || !view.isByTime) &&
                        view.smoothing >= 0 && view.smoothing < 1 && view.columns > 0 &&
                        view.columns <= CurveView::mostColumns);
    progress.throwIfStopped();
    std::shared_ptr<ServedCurve> served;
    {
        const std::lock_guard lock(m_mutex);
        auto& slot = m_curves[{view.runs, view.metric, view.isByTime}];
        served = slot = slot ? slot : std::make_shared<ServedCurve>();
    }
    const std::lock_guard lock(served->mutex);
    ThinnedCurve now = thin(view, served->thinner, progress);
    const ThinnedCurve unknown;
    const ThinnedCurve& had = served->sent.hash() == wanted.hadHash ? served->sent
                              : now.hash() == wanted.hadHash        ? now
                                                                    : unknown;
    CurveChange change = CurveChange::between(had, now);
    served->sent = std::move(now);
    return change;
}

} // namespace lathe
