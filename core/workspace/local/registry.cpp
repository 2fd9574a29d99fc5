#include "workspace/local/registry.h"

#include "base/random.h"
#include "runs/spare_copies.h"
#include "scheduler/queue_ticket.h"
#include "scheduler/slurm/slurm_submission.h"
#include "system/file_lock.h"
#include "workspace/local/log_overview.h"

#include <algorithm>
#include <sys/stat.h>

namespace lathe {
namespace {

constexpr std::size_t runsSweptAtOnce = 100;
/// A summary takes about 500 bytes on a wire, and a brief one a tenth of that.
constexpr std::size_t runsInAPage = 500;
constexpr std::size_t fullRunsAmongBriefOnes = 100;
constexpr double secondsToReadAtOnce = 0.4;
constexpr double secondsThatALogStaysLive = 600;

/// A path's ctime. It changes when a run moves to the trash and back, which may spoil a reading.
std::uint64_t statusChangeOf(const Path& path)
{
    struct stat status {};
    return stat(path.c_str(), &status) == 0
               ? status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec
               : 0;
}

/// The state of all files that the registry knows a run by.
struct RunStamp {
    std::uint64_t hash;
    FileStamp newestLog;

    RunStamp(const RunFolder& folder, const std::optional<ImportRecord>& imported)
        : hash(statusChangeOf(folder.path()))
    {
        add(folder.path());
        add(folder.labelsFile());
        // What one user has stored must not show the run to another who may not read it.
        if (isForbidden(folder.labelsFile()) ||
            isForbidden(imported ? folder.importFile() : folder.recordFile()))
            ++hash;
        if (!imported) {
            for (const Path& path :
                 {folder.recordFile(), folder.resultFile(), folder.progressFile(),
                  folder.path() / "config.yaml", folder.checkpoints()})
                add(path);
            return;
        }
        add(folder.importFile());
        for (const Path& file : imported->source.parameterFiles())
            add(file);
        for (const StampedFile& file : imported->source.stamps()) {
            add(file.stamp);
            if (file.stamp.modified > newestLog.modified)
                newestLog = file.stamp;
        }
        hash += isResting(newestLog) ? 0 : 1; // a last line without an end counts only then
    }

    void add(const Path& path) { add(FileStamp::of(path)); }

    void add(const FileStamp& stamp)
    {
        hash = Random{static_cast<std::int64_t>(hash), static_cast<std::int64_t>(stamp.inode),
                      static_cast<std::int64_t>(stamp.size), stamp.modified}
                   .next();
    }
};

void completeSummary(RunSummary& run, HistoryCache& histories)
{
    const RunFolder folder(run.folder);
    // An imported log that grows comes here at each change.
    const bool mayBeGrowing = run.imported && histories.holds(run.id);
    const HistoryCache::Reading reading = histories.read(folder, HistoryCache::Use::Once, {});
    if (!mayBeGrowing)
        LogOverview::store(folder, reading);
    const auto& [history, problem, logVersion] = reading;
    run.error = !run.error.empty() ? run.error : !problem.empty() ? problem : history->warning;
    addFacts(run, *history);
}

} // namespace

std::vector<RunSummary> Registry::list()
{
    const std::lock_guard lock(m_mutex);
    scanFolder();
    lookAtDue(HUGE_VAL);
    std::vector<RunSummary> runs;
    runs.reserve(m_entries.size());
    for (const auto& [id, entry] : m_entries)
        runs.push_back(entry.run);
    std::ranges::sort(runs, std::greater<>(),
                      [](const RunSummary& run) { return std::tie(run.created, run.id); });
    return runs;
}

RunSummary Registry::summary(const RunFolder& folder)
{
    // Following a run must not wait for a listing.
    if (RunSummary run = readRunSummary(folder); isActive(run.state))
        return run;
    const std::lock_guard lock(m_mutex);
    if (const Entry* changed = refresh(folder.id());
        changed != nullptr && !isActive(changed->run.state))
        storeInRegistry(m_workspace, {changed}, false);
    const auto found = m_entries.find(folder.id());
    if (found == m_entries.end())
        throw noSuchRun(folder.id(), m_workspace / "runs");
    return found->second.run;
}

RunChanges Registry::changesSince(std::uint64_t cursor)
{
    const std::lock_guard lock(m_mutex);
    if (FileStamp::of(m_workspace / "runs") != m_folderStamp)
        scanFolder();
    const double now = wallTime();
    std::size_t swept = 0;
    for (const auto& [id, entry] : m_entries) {
        const bool sweeps = swept < runsSweptAtOnce && id > m_sweptUpTo;
        if (sweeps || isActive(entry.run.state) || now - entry.changedAt < secondsThatALogStaysLive)
            m_due.insert(id);
        if (sweeps && ++swept == runsSweptAtOnce)
            m_sweptUpTo = id;
    }
    if (swept < runsSweptAtOnce || m_sweptUpTo == m_entries.rbegin()->first)
        m_sweptUpTo.clear();
    lookAtDue(secondsToReadAtOnce);

    RunChanges changes{.cursor = m_epoch << 32 | m_version, .hasMore = !m_due.empty()};
    const bool isPaged = (cursor & RunChanges::inPages) != 0;
    cursor &= ~RunChanges::inPages;
    const bool isFirst = cursor == 0;
    if (!isFirst && cursor >> 32 != m_epoch) {
        changes.allIds.emplace(m_due.begin(), m_due.end());
        for (const auto& [id, entry] : m_entries)
            changes.allIds->push_back(id);
    }
    cursor = cursor >> 32 == m_epoch ? cursor & UINT32_MAX : 0;
    std::vector<Entry*> changed;
    for (auto& [id, entry] : m_entries) {
        if (entry.version > cursor)
            changed.push_back(&entry);
    }
    if (isPaged && changed.size() > runsInAPage)
        addPage(std::move(changed), isFirst, changes);
    else
        std::ranges::transform(changed, std::back_inserter(changes.changed), &Entry::run);
    for (const auto& [version, id] : m_removed) {
        if (version > cursor && !m_entries.contains(id))
            changes.removed.push_back(id);
    }
    return changes;
}

void Registry::addPage(std::vector<Entry*> changed, bool isFirst, RunChanges& changes)
{
    changes.hasMore = true;
    if (isFirst) {
        std::ranges::sort(changed, std::greater<>(),
                          [](const Entry* entry) { return entry->run.created; });
    } else {
        std::ranges::sort(changed, {}, &Entry::version);
        changes.cursor = m_epoch << 32 | changed[runsInAPage - 1]->version;
    }
    for (std::size_t i = 0; i < changed.size(); ++i) {
        Entry& entry = *changed[i];
        if (i < (isFirst ? fullRunsAmongBriefOnes : runsInAPage) || isActive(entry.run.state)) {
            changes.changed.push_back(entry.run);
        } else if (isFirst) {
            Json result = std::exchange(entry.run.result, {}); // which takes long to copy
            RunSummary& brief = changes.changed.emplace_back(entry.run);
            entry.run.result = std::move(result);
            brief.facts = RunFacts::none();
            brief.isBrief = true;
            entry.version = ++m_version; // beyond the cursor, so it comes again in full
        }
    }
}

std::set<Path> Registry::importRoots()
{
    const std::lock_guard lock(m_mutex);
    std::set<Path> roots;
    for (const auto& [id, entry] : m_entries) {
        if (entry.run.imported)
            roots.insert(entry.run.imported->root);
    }
    return roots;
}

void Registry::load()
{
    for (StampedRun& stored : loadRegistry(m_workspace)) {
        const std::string id = stored.run.id;
        m_entries.try_emplace(id,
                              Entry{std::move(stored)}); // with version 0, until it is looked at
    }
}

void Registry::scanFolder()
{
    if (!m_folderStamp)
        load();
    m_folderStamp = FileStamp::of(m_workspace / "runs");
    m_due.clear();
    std::error_code code;
    for (const auto& entry : std::filesystem::directory_iterator(m_workspace / "runs", code)) {
        if (std::string id = entry.path().filename();
            entry.is_directory(code) && !id.starts_with('.'))
            m_due.insert(std::move(id));
    }
    std::erase_if(m_entries, [&](const auto& entry) {
        const bool gone = !m_due.contains(entry.first);
        if (gone)
            m_removed.emplace_back(++m_version, entry.first);
        return gone;
    });
    // A second change within one tick of the file system's clock would go unseen.
    if (std::abs(wallTime() - m_folderStamp->seconds()) < 0.05)
        m_folderStamp->inode = 0;
    m_scanned = true;
}

void Registry::lookAtDue(double seconds)
{
    const Stopwatch stopwatch;
    std::vector<const StampedRun*> toStore;
    for (bool read = false; !m_due.empty() && !(read && stopwatch.seconds() > seconds);) {
        const Entry* changed = refresh(m_due.extract(m_due.begin()).value());
        read = changed != nullptr;
        if (read && !isActive(changed->run.state) && wallTime() - changed->changedAt > 2)
            toStore.push_back(changed);
    }
    const bool all = m_due.empty() && std::exchange(m_scanned, false);
    if (all) {
        toStore.clear();
        for (const auto& [id, entry] : m_entries) {
            if (!isActive(entry.run.state))
                toStore.push_back(&entry);
        }
    }
    if (all || !toStore.empty())
        storeInRegistry(m_workspace, toStore, all);
}

const Registry::Entry* Registry::refresh(const std::string& id)
{
    const RunFolder folder(m_workspace / "runs" / id);
    const auto [place, isNew] = m_entries.try_emplace(id);
    Entry& entry = place->second;
    if (isNew)
        entry.run.imported = readRunSummary(folder).imported;
    const RunStamp stamp(folder, entry.run.imported);
    entry.changedAt = stamp.newestLog.seconds();
    const bool wasActive = isActive(entry.run.state);
    if (!isNew && stamp.hash == entry.stamp &&
        (!wasActive || FileLock::isHeld(folder.lockFile()) || isWithSlurm(folder) ||
         (entry.run.state == RunState::Queued && hasTicket(folder)))) {
        entry.version = entry.version == 0 ? ++m_version : entry.version;
        return nullptr;
    }
    RunSummary run = readRunSummary(folder);
    if (isActive(run.state) && wasActive)
        run.facts = entry.run.facts;
    else if (isActive(run.state))
        addFacts(run, {});
    else if (run.state != RunState::Unreadable)
        completeSummary(run, m_histories);
    if (!pathExists(folder.path())) { // what could not be read is no damage then
        m_removed.emplace_back(++m_version, id);
        m_entries.erase(place);
        return nullptr;
    }
    entry.run = std::move(run);
    entry.stamp = stamp.hash;
    entry.version = ++m_version;
    return &entry;
}

} // namespace lathe
