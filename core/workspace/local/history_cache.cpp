#include "workspace/local/history_cache.h"

#include "runs/run_repair.h"
#include "workspace/local/log_version.h"

namespace lathe {
namespace {

constexpr std::size_t mostIdlePoints = 12'000'000;
constexpr std::size_t mostIdleLogs = 200;
constexpr double secondsThatAFollowerIsAwaited = 60;

} // namespace

HistoryCache::Reading HistoryCache::read(const RunFolder& run, Use use, const Progress& progress)
{
    std::shared_ptr<Entry> entry;
    bool isNew = false;
    {
        const std::lock_guard lock(m_mutex);
        std::shared_ptr<Entry>& slot = m_entries[run.id()];
        isNew = !slot;
        entry = slot = isNew ? std::make_shared<Entry>() : slot;
    }
    if (isNew)
        trim();
    const std::lock_guard lock(entry->mutex);
    entry->sinceUse.restart();
    const std::uint64_t logVersion = LogVersion(run).now();
    Message problem;
    try {
        if (const Message cause = whyUnreadable(run); !cause.empty())
            throw InputError(cause);
        if (!entry->follower)
            entry->follower.emplace(run.metricLogs());
        if (entry->follower->update(progress))
            entry->snapshot = std::make_shared<const MetricHistory>(entry->follower->history());
        const auto imported = entry->snapshot->points() == 0 ? run.imported() : std::nullopt;
        if (imported && imported->source.files().empty())
            problem = msg("The log in %1 is gone.", imported->source.folder);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        problem = error.message();
    }
    // The run may come back from the trash, and while it is there it cannot say where its log is.
    if (!pathExists(run.path()))
        entry->follower.reset();
    if (use == Use::Following)
        entry->sinceFollowed.emplace();
    return {entry->snapshot, problem, logVersion};
}

void HistoryCache::keepFollowing(const std::string& id)
{
    const std::lock_guard lock(m_mutex);
    const auto found = m_entries.find(id);
    if (found == m_entries.end())
        return;
    if (const std::unique_lock idle(found->second->mutex, std::try_to_lock); idle)
        found->second->sinceFollowed.emplace();
}

bool HistoryCache::holds(const std::string& id)
{
    const std::lock_guard lock(m_mutex);
    return m_entries.contains(id);
}

void HistoryCache::trim()
{
    const std::lock_guard lock(m_mutex);
    std::size_t points = 0;
    std::size_t logs = 0;
    std::erase_if(m_entries, [&](const auto& slot) {
        Entry& entry = *slot.second;
        if (slot.second.use_count() > 1)
            return false;
        const std::lock_guard idle(entry.mutex);
        if (entry.sinceFollowed && entry.sinceFollowed->seconds() < secondsThatAFollowerIsAwaited)
            return false;
        const std::size_t own = entry.snapshot->points();
        const bool kept = entry.sinceUse.seconds() < 60 &&
                          (logs == 0 || points + own <= mostIdlePoints) && logs < mostIdleLogs;
        points += kept ? own : 0;
        logs += kept ? 1 : 0;
        return !kept;
    });
}

} // namespace lathe
