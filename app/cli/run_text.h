#pragma once

#include "workspace/run_summary.h"

namespace lathe::cli {

/// Prints the run as JSON, or its state and figures as text.
void printRun(const RunSummary& run, bool json);

/// A number, or the named numbers of an object, on one line.
std::string figureText(const Json& value);

} // namespace lathe::cli
