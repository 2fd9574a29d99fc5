#pragma once

#include "runs/run_folder.h"

namespace lathe {

/// Tells whether a run's metric log has changed, without reading it.
class LogVersion {
public:
    explicit LogVersion(RunFolder run) : m_run(std::move(run)) {}

    /// A hash of the stamps of the log's files, and of whether this user may read them and the
    /// run. It is the same in every process, and never 0.
    std::uint64_t now();

private:
    std::vector<LogSource> sources();

    RunFolder m_run;
    std::optional<FileStamp> m_folderStamp; ///< when the two members below were read
    LogSource m_source;
    bool m_hasSubfolders = false;
};

} // namespace lathe
