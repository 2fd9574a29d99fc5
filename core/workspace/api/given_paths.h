#pragma once

#include "models/export/model_export.h"
#include "options/job_paths.h"

namespace lathe {

class Workspace;

// What to do with a path that a user has typed, picked or dropped, before it goes into a call of
// Workspace. options/job_paths.h says which machine it is on. The paths in a Job need none of this.

/// Whether the path is on this machine while the workspace is on a server. An address such as
/// s3://bucket, and a hub name that is no path here, are on neither.
bool needsUpload(const Workspace& workspace, const std::string& given);

/// The location on the workspace's machine. If needsUpload(), that is an uploaded copy of the file
/// or the folder, with the files beside it that Lathe would read too.
std::string locateOnWorkspace(Workspace& workspace, const std::string& given,
                              const Progress& progress);

/// How a user would write that path of the workspace's machine: marked, if that is a server.
std::string asUserPath(const Workspace& workspace, const Path& path);
/// A job that the workspace has made, with asUserPath() of each of its paths.
Job withUserPaths(const Workspace& workspace, const Job& job);

/// Workspace::import() of a given folder. If needsUpload(), only its logs are sent, and importing
/// it again brings the same runs up to date.
std::vector<std::string> importGivenFolder(Workspace& workspace, const std::string& given,
                                           const Progress& progress);

/// Workspace::exportModel() into a given folder, which is downloaded if it is on this machine.
/// `location` is on the workspace's machine.
std::vector<HeldCategories> exportToGivenFolder(Workspace& workspace, const std::string& location,
                                                const std::string& given, const Progress& progress);

/// Writes a run's scored rows that pass `filter` to a given file, which is downloaded if it is on
/// this machine. It replaces any file that is there, and returns the number of rows.
std::uint64_t saveRowsToGivenFile(Workspace& workspace, const std::string& run,
                                  const std::string& given, const std::string& filter,
                                  const Progress& progress);

} // namespace lathe
