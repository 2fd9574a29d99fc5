#pragma once

#include <cstdint>
#include <vector>

namespace lathe {

/// Marks about `fraction` of each class as held out: at least one row, but never its last.
std::vector<bool> stratifiedHoldout(const std::vector<std::int32_t>& labels, double fraction,
                                    std::int64_t seed);

inline std::vector<bool> stratifiedHoldout(const std::vector<bool>& labels, double fraction,
                                           std::int64_t seed)
{
    return stratifiedHoldout(std::vector<std::int32_t>(labels.begin(), labels.end()), fraction,
                             seed);
}

/// Marks whole groups, as near to `fraction` of each class as they allow. It takes some of every
/// class that is in several groups, and never a class's last rows.
std::vector<bool> groupHoldout(const std::vector<std::int32_t>& labels,
                               const std::vector<std::int32_t>& groups, double fraction,
                               std::int64_t seed);

} // namespace lathe
