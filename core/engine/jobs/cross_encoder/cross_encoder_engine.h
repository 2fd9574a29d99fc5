#pragma once

#include "engine/engine.h"

namespace lathe {

/// Trains cross-encoders, and answers "score" for one pair.
EngineJob crossEncoderEngine();

} // namespace lathe
