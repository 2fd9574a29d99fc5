#pragma once

#include <cstdint>
#include <vector>

namespace lathe {

/// Marks about `fraction` of each class as held out: at least one row, but never its last.
std::vector<bool> stratifiedHoldout(const std::vector<bool>& labels, double fraction,
                                    std::int64_t seed);

} // namespace lathe
