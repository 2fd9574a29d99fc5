#pragma once

#include "engine/engine.h"

namespace lathe {

/// Scores a file with a cross-encoder or a classifier, in parts, so that memory does not grow with
/// the rows.
EngineJob predictEngine();

} // namespace lathe
