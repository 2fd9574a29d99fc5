#pragma once

#include "runs/run_context.h"

namespace lathe {

/// Runs a classifier job. Returns Finished or Stopped.
RunState trainClassifier(RunContext& run);

} // namespace lathe
