#pragma once

#include "workspace/api/run_values.h"
#include "workspace/local/history_cache.h"
#include "workspace/local/registry_file.h"

#include <random>
#include <set>

namespace lathe {

/// The index of a workspace's runs, so that listing them never reads their history. The folders are
/// the truth: an entry counts only while its run's files are unchanged. Threads may share it.
class Registry {
public:
    Registry(Path workspace, HistoryCache& histories)
        : m_workspace(std::move(workspace)), m_histories(histories)
    {
    }

    /// All runs, the newest first. It looks at every run's files.
    std::vector<RunSummary> list();
    /// Throws InputError for a run that has gone.
    RunSummary summary(const RunFolder& folder);

    /// Cheap enough to call all the time. It looks at active runs and at logs that grew lately, at
    /// all runs when the folder of runs has changed, and otherwise at a few more each time.
    RunChanges changesSince(std::uint64_t cursor);

    /// The folders that imported runs came from.
    std::set<Path> importRoots();

private:
    struct Entry : StampedRun {
        std::uint64_t version = 0;
        double changedAt = 0; ///< when an imported log was last written
    };

    /// Adds a page of `changed` to `changes`, and sets the cursor from which the others follow.
    void addPage(std::vector<Entry*> changed, bool isFirst, RunChanges& changes);
    void load();
    /// Drops the runs that are gone, and puts all others in m_due.
    void scanFolder();
    /// Looks at the runs in m_due, until the time is up.
    void lookAtDue(double seconds);
    /// Reads the run if its files have changed. Null if they have not, or if the run has gone.
    const Entry* refresh(const std::string& id);

    Path m_workspace;
    HistoryCache& m_histories;
    std::mutex m_mutex;
    std::map<std::string, Entry> m_entries;
    std::vector<std::pair<std::uint64_t, std::string>>
        m_removed; ///< ids, each with the version at which it went
    std::set<std::string> m_due;
    std::string m_sweptUpTo;
    std::optional<FileStamp> m_folderStamp; ///< at the last scan
    std::uint64_t m_version = 0;
    /// The high half of this object's cursors, by which it knows one from another process.
    std::uint64_t m_epoch = std::random_device()() | 1U;
    bool m_scanned = false; ///< the folder was scanned, and the database not yet compared with it
};

} // namespace lathe
