#pragma once

#include "base/json.h"

namespace lathe {

/// For a split of a run's result that shares rows with training: how many, and its main metric
/// without them. Otherwise empty.
Message overlapInWords(const Json& result, const std::string& split);

/// What a reader of a run's result must know: each split's overlap, then the data check's warnings.
/// A result has those only in English, so each is taken from `recorded`, the RunRecord's warnings,
/// where that has it.
std::vector<Message> resultCaveats(const Json& result, const std::vector<Message>& recorded = {});

} // namespace lathe
