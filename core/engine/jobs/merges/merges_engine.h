#pragma once

#include "runs/run_context.h"

namespace lathe {

RunState trainMerges(RunContext& run);

} // namespace lathe
