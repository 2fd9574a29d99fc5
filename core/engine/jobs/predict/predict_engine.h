#pragma once

#include "runs/run_context.h"

namespace lathe {

/// Streams a predict job's input in parts, so that memory does not grow with the rows.
RunState predict(RunContext& run);

} // namespace lathe
