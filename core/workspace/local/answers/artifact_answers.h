#pragma once

#include "workspace/local/answers/inspection.h"

namespace lathe {

/// The artifact that a location stands for: for a run's folder its model, and for Lathe's sidecar
/// its folder.
std::string settledLocation(const std::string& location);

/// Whether the location holds an artifact, by the names of its files alone.
bool isArtifact(const std::string& location);

/// The settled location. Throws InputError when there is no artifact.
std::string requireArtifact(const std::string& location);

} // namespace lathe
