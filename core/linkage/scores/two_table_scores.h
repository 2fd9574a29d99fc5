#pragma once

#include "linkage/scores/evidence.h"
#include "linkage/scores/rivals.h"

namespace lathe {

/// Each candidate's log-odds from the match weights, less what its rivals take.
std::vector<float> logitsAmongRivals(const Evidence& evidence, Relation relation);

/// logitsAmongRivals(), corrected by a model that is fitted to the labels.
std::vector<float> logitsFromLabels(const Evidence& evidence, Relation relation);

} // namespace lathe
