#pragma once

#include "options/job.h"

namespace lathe {

// A path that a user gives is on the machine where it was typed, unless it starts with "remote:".
// Then it is on the workspace's machine, and a relative one starts at the home folder there.

inline constexpr std::string_view remoteMark = "remote:";

bool isMarkedRemote(std::string_view path);
/// How a user would write that path of the workspace's machine.
std::string markedRemote(const Path& path);
/// What a marked path names on the workspace's machine: an absolute path, or one that starts with
/// "~". Any other text comes back as it is.
std::string withoutRemoteMark(const std::string& path);

/// As resolvePath(), but a marked path stays as it is. Throws InputError for a path that is longer
/// than any can be.
Path givenPath(const std::string& text, const Path& base);

/// The job with `change` applied to each of its files and folders. Hub names are no paths.
using PathChange = std::function<std::string(const OptionInfo&, const std::string& path)>;
Job withPaths(Job job, const PathChange& change);

/// The job as the workspace's own machine reads it, with every marked path made absolute.
Job withoutRemoteMarks(const Job& job);

} // namespace lathe
