#pragma once

#include "options/job.h"

namespace lathe {

/// Guesses from its first rows what a dropped data file holds.
TableShape shapeOfTable(const Path& file);

/// The jobs that a table of that shape may be for, the likeliest first. There is at least one.
std::vector<const JobType*> jobTypesFor(TableShape shape);

} // namespace lathe
