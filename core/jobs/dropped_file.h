#pragma once

#include "jobs/job.h"

namespace lathe {

/// The kind of job that a table looks made for: a classifier unless it looks like pairs or
/// like sentences.
const JobType& likelyJobType(const TablePreview& table);

/// The job with `path` as its model, if that is a folder, or else as its main file. The other
/// splits, the columns and the name go with a file that is replaced. A corpus job gains a source,
/// and the folder of a corpus or a tokenizer starts the job that comes next.
Job withDroppedPath(const Job& job, const Path& path);

} // namespace lathe
