#include "datasets/splits.h"

#include "base/random.h"

#include <algorithm>
#include <cmath>

namespace lathe {

std::vector<bool> stratifiedHoldout(const std::vector<bool>& labels, double fraction,
                                    std::int64_t seed)
{
    std::vector<bool> held(labels.size());
    Random random{seed};
    for (const bool label : {false, true}) {
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < labels.size(); ++row) {
            if (labels[row] == label)
                rows.push_back(row);
        }
        if (rows.size() < 2)
            continue;
        random.shuffle(rows);
        const auto wanted = std::llround(fraction * static_cast<double>(rows.size()));
        rows.resize(std::clamp<std::size_t>(static_cast<std::size_t>(wanted), 1, rows.size() - 1));
        for (const std::size_t row : rows)
            held[row] = true;
    }
    return held;
}

} // namespace lathe
