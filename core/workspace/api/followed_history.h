#pragma once

#include "base/progress.h"
#include "logs/history_changes.h"

#include <mutex>

namespace lathe {

class Workspace;

/// The caller's copy of a run's metrics, which asks the workspace only for what is new. Threads
/// may share it.
class FollowedHistory {
public:
    struct Snapshot {
        /// The same pointer until the log changes.
        std::shared_ptr<const MetricHistory> history = std::make_shared<const MetricHistory>();
        Message problem; ///< why the log cannot be read just now
    };

    explicit FollowedHistory(std::string run) : m_run(std::move(run)) {}

    Snapshot update(Workspace& workspace, const Progress& progress);

private:
    std::string m_run;
    std::mutex m_mutex;
    HistoryCursor m_cursor;
    std::map<std::string, Series, std::less<>> m_series;
    Snapshot m_snapshot;
};

} // namespace lathe
