#pragma once

#include "workspace/run_summary.h"

namespace lathe::cli {

/// Prints the run as JSON, or its state and figures as text.
void printRun(const RunSummary& run, bool json);

} // namespace lathe::cli
