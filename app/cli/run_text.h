#pragma once

#include "workspace/api/workspace.h"

namespace lathe::cli {

/// Prints the run as JSON, or its state and metrics as text.
void printRun(const RunSummary& run, bool json);

/// Prints the runs as JSON or as a table. `columns` names fields; with none, the table has the
/// usual ones.
void printRuns(const std::vector<RunSummary>& runs, const std::vector<std::string>& columns,
               bool json);

/// Passes on a run's log from `offset` to its present end, a piece at a time, and returns that end.
std::uint64_t readLog(Workspace& workspace, const std::string& id, std::uint64_t offset,
                      const std::function<void(const std::string&)>& take);

/// A number, or the named numbers of an object, on one line.
std::string metricText(const Json& value);

} // namespace lathe::cli
