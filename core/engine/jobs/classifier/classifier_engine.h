#pragma once

#include "engine/engine.h"

namespace lathe {

/// Trains classifiers, and answers "classify" for one example.
EngineJob classifierEngine();

} // namespace lathe
