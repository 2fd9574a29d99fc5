#pragma once

#include "options/job.h"

namespace lathe {

/// The examples of all jobs.
std::vector<Example> examples();

/// Writes the example into `folder` and returns its job file. Files that are there with other
/// content are never overwritten.
Path writeExample(const std::string& name, const Path& folder);

} // namespace lathe
