#pragma once

#include "base/clock.h"
#include "base/progress.h"
#include "runs/run_folder.h"

#include <mutex>
#include <set>

namespace lathe {

/// What happens to a log whose run is in the trash.
enum class Trashed { Restore, Leave };

/// Makes a run for each log in or below `root` that has none yet, and gives the ids of all. A run's
/// id follows from its log's place, so no log gets two. Nothing is written outside the workspace.
std::vector<std::string> importLogs(const Path& workspace, const Path& root, Trashed trashed,
                                    const Progress& progress);

/// Imports the logs that appear in folders that were imported before. Threads may share it.
class ImportWatch {
public:
    /// Looks for new logs every few seconds, or so seldom that looking takes a hundredth of the
    /// time.
    void lookWhenDue(const Path& workspace, const std::function<std::set<Path>()>& roots);

private:
    std::mutex m_mutex;
    Stopwatch m_sinceLook;
    double m_pause = 3;
};

} // namespace lathe
