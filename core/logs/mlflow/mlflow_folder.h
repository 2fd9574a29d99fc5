#pragma once

#include "logs/log_reader.h"

namespace lathe {

// A run in MLflow's file store: a folder with meta.yaml, and one file for each metric, parameter
// and tag.

bool isMlflowRunFolder(const Path& folder);
bool isDeletedInMlflow(const Path& folder);

/// All the files of the run that Lathe reads.
std::vector<Path> mlflowFilesIn(const Path& folder);

/// `since` is as for addMlflowPoint().
std::unique_ptr<LogReader> makeMlflowFolderReader(const Path& folder, double since);

} // namespace lathe
