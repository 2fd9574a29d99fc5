#pragma once

#include "base/files.h"

namespace lathe {

// An id has a letter first and no vowels, so that it is never read as a number and spells no word.

std::string newRunId();

/// A run id derived from `text`. It is longer than a random id, since collisions are not checked.
std::string runIdFor(std::string_view text);

/// The RunLabels::colour for the next run in that folder of runs.
std::int64_t nextColour(const Path& runs);

} // namespace lathe
