#pragma once

#include "logs/history_changes.h"
#include "runs/run_folder.h"
#include "workspace/api/curve_questions.h"
#include "workspace/local/history_cache.h"

namespace lathe {

/// All that a window first shows of a long log, kept so that the log need not be read for that.
/// Overviews are files in the user's own cache folder that only they can read, so the workspace
/// may be shared or read-only. Deleting them loses nothing.
struct LogOverview {
    HistoryChanges history;                     ///< for a new remote reader that takes outlines
    std::map<std::string, ThinnedCurve> curves; ///< of each outline, in CurveView::usual()

    /// Stores the overview of a log that takes long to read. A failure to write is ignored.
    static void store(const RunFolder& run, const HistoryCache::Reading& reading);
    /// Nothing unless one was stored for this LogVersion, and is whole.
    static std::optional<LogOverview> load(const RunFolder& run, std::uint64_t logVersion);
};

} // namespace lathe
