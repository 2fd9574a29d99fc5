#pragma once

#include "engine/engine.h"

namespace lathe {

/// Trains text classifiers, and answers "classify-text" for one text.
EngineJob textClassifierEngine();

/// Runs a text-classifier job. Returns Finished or Stopped.
RunState trainTextClassifier(RunContext& run);

} // namespace lathe
