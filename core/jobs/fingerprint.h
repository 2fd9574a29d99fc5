#pragma once

#include "base/json.h"

namespace lathe {

/// Throws InputError, naming each difference, unless the fingerprints are equal.
void requireSameFingerprint(const Json& stored, const Json& current);

} // namespace lathe
