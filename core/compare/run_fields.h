#pragma once

#include "scheduler/run_summary.h"

namespace lathe {

// A field is anything about a run that has a name: `state` or `best`, a metric of its result such
// as `test.f1`, an option such as `training.epochs`, or a metric's last value such as `train/loss`,
// to which `.best` or `.best_step` may be added. An option also goes by the last part of its key,
// and `lr`, `bs` and `wd` mean what they usually do.

/// The value of a run's field. Null when the run has no such field.
Json fieldOf(const RunSummary& run, const std::string& name);

/// The fields that any of the runs has: the built-in ones, the results, the options and the
/// metrics.
std::vector<std::string> fieldNames(std::span<const RunSummary> runs);

/// Throws InputError, with the nearest name, if there are runs and none has the field.
void requireField(std::span<const RunSummary> runs, const std::string& name);

/// A field's value for display: a list with commas, and a fraction with four significant digits.
std::string fieldText(const Json& value);

/// The named fields of each run as CSV, with every digit. No cell can be taken for a formula.
std::string fieldsAsCsv(std::span<const RunSummary> runs, const std::vector<std::string>& names);

} // namespace lathe
