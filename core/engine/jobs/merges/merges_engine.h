#pragma once

#include "engine/engine.h"

namespace lathe {

/// Trains learned merges. Their models run without LibTorch.
EngineJob mergesEngine();

} // namespace lathe
