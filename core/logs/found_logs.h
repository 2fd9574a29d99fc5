#pragma once

#include "logs/log_source.h"
#include "logs/metric_history.h"

namespace lathe {

/// A log that a command job's program has written, anywhere but as event files in the run's folder.
struct FoundLog {
    LogSource source;
    std::int64_t launch = 1;
    Path origin; ///< where the program wrote it
    /// Of two logs with the same metric, that with the lower rank is shown.
    int rank = 0;

    bool operator<(const FoundLog& other) const
    {
        return std::tie(launch, rank, origin, source) <
               std::tie(other.launch, other.rank, other.origin, other.source);
    }
};

/// A run's .found-logs folder, which capture_module/capture.cpp fills: a folder for each launch,
/// with a copy of each log, or a link to it, at the log's absolute path.
class FoundLogs {
public:
    explicit FoundLogs(const Path& run) : m_folder(run / ".found-logs") {}

    /// The environment variables that make a program's logs appear here, for a launch from 1.
    /// `library` is a path of lathe-capture.so that has no space or colon.
    std::map<std::string, std::string> environmentFor(std::int64_t launch,
                                                      const Path& library) const;

    /// Sorted. Throws InputError if a database cannot be read just now.
    std::vector<FoundLog> list() const;

    /// Replaces each link by a copy, so that the run keeps its curves whatever becomes of the
    /// project's logs. MLflow's and Weights & Biases' become event files, without their options,
    /// which may hold secrets. Call it once the program has ended. Returns what could not be kept.
    std::vector<Message> keep() const;

private:
    std::string tagOf(std::int64_t launch) const;
    /// The logs that an entry of a launch's folder stands for.
    std::vector<FoundLog> logsAt(const Path& entry, std::int64_t launch) const;
    Path folderOf(std::int64_t launch) const { return m_folder / std::to_string(launch); }
    /// Where keep() writes the event files that it makes of other formats.
    Path convertedFolderOf(std::int64_t launch) const;
    void keepLink(const Path& link, std::int64_t launch) const;

    Path m_folder;
};

} // namespace lathe
