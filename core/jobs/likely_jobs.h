#pragma once

#include "options/job.h"

namespace lathe {

/// The job types that a data file could be meant for, the likeliest first. The list has a single
/// entry only when the file's columns leave no doubt.
std::vector<const JobType*> likelyJobTypes(const Path& file);

} // namespace lathe
