#pragma once

#include "logs/log_reader.h"

namespace lathe {

// MLflow's SQLite store. It is opened read-only, and never locked for longer than one short query.

/// The runs of the database `file` that are not deleted; with `launch`, only those that have it as
/// their mlflowLaunchTag. None for any other file. An mlflow.db that cannot be read at all gives
/// one source without a run, whose reader says why.
std::vector<LogSource> mlflowRunsIn(const Path& file, const std::string& launch = {});

/// The database, its write-ahead log and the run's images.
std::vector<Path> mlflowDatabaseFiles(const LogSource& source);

/// As LogSource::stamps().
StampedFiles mlflowDatabaseStamps(const LogSource& source);

/// `since` is as for addMlflowPoint().
std::unique_ptr<LogReader> makeMlflowDatabaseReader(const LogSource& source, double since);

} // namespace lathe
