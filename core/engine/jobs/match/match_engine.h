#pragma once

#include "engine/engine.h"

namespace lathe {

/// A match job that has a cross-encoder.
EngineJob matchEngine();

} // namespace lathe
