#pragma once

#include "base/clock.h"
#include "logs/log_tree.h"
#include "runs/run_folder.h"

#include <mutex>

namespace lathe {

/// Keeps the metric logs that were read lately, so that a second reading takes only what is new.
/// Threads may share it, and read different logs at once.
class HistoryCache {
public:
    struct Reading {
        std::shared_ptr<const MetricHistory> history;
        Message problem; ///< why the log cannot be read just now; `history` is then the last one
        std::uint64_t logVersion = 0; ///< LogVersion::now(), before the reading
    };

    /// A log that someone follows is kept whatever its size, as long as they keep reading it.
    enum class Use { Once, Following };

    Reading read(const RunFolder& run, Use use, const Progress& progress);
    /// Counts as a reading by a follower, who has seen that the log is unchanged.
    void keepFollowing(const std::string& id);
    bool holds(const std::string& id);

    /// Forgets the logs that nobody follows: those not read for a minute, and others while all
    /// together have many points.
    void trim();

private:
    struct Entry {
        std::mutex mutex;
        std::optional<LogTree> follower;
        std::shared_ptr<const MetricHistory> snapshot = std::make_shared<const MetricHistory>();
        Stopwatch sinceUse;
        std::optional<Stopwatch> sinceFollowed;
    };

    std::mutex m_mutex;
    std::map<std::string, std::shared_ptr<Entry>> m_entries;
};

} // namespace lathe
