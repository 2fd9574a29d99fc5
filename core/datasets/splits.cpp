#include "datasets/splits.h"

#include "base/random.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace lathe {

std::vector<bool> stratifiedHoldout(const std::vector<std::int32_t>& labels, double fraction,
                                    std::int64_t seed)
{
    std::map<std::int32_t, std::vector<std::size_t>> rowsByClass;
    for (std::size_t row = 0; row < labels.size(); ++row)
        rowsByClass[labels[row]].push_back(row);
    std::vector<bool> held(labels.size());
    Random random{seed};
    for (auto& [label, rows] : rowsByClass) {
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

std::vector<bool> groupHoldout(const std::vector<std::int32_t>& labels,
                               const std::vector<std::int32_t>& groups, double fraction,
                               std::int64_t seed)
{
    using ClassCounts = std::map<std::int32_t, double>;
    std::map<std::int32_t, ClassCounts> countsByGroup;
    ClassCounts total;
    std::map<std::int32_t, std::size_t> sizes;
    std::vector<std::int32_t> order;
    for (std::size_t row = 0; row < labels.size(); ++row) {
        if (sizes[groups[row]]++ == 0)
            order.push_back(groups[row]);
        ++countsByGroup[groups[row]][labels[row]];
        ++total[labels[row]];
    }
    Random{seed}.shuffle(order);

    ClassCounts taken;
    std::set<std::int32_t> heldGroups;
    const auto offer = [&](std::int32_t group, bool forAMissingClass) {
        double gain = 0;
        bool bringsAClass = false;
        for (const auto& [label, count] : countsByGroup[group]) {
            if (heldGroups.contains(group) || taken[label] + count == total[label])
                return;
            const double miss = taken[label] / total[label] - fraction;
            gain += std::abs(miss) - std::abs(miss + count / total[label]);
            bringsAClass = bringsAClass || taken[label] == 0;
        }
        if (forAMissingClass ? !bringsAClass : gain <= 0)
            return;
        heldGroups.insert(group);
        for (const auto& [label, count] : countsByGroup[group])
            taken[label] += count;
    };
    for (const std::int32_t group : order)
        offer(group, false);
    std::ranges::stable_sort(order, {}, [&](std::int32_t group) { return sizes[group]; });
    for (const std::int32_t group : order)
        offer(group, true);
    std::vector<bool> held(labels.size());
    for (std::size_t row = 0; row < held.size(); ++row)
        held[row] = heldGroups.contains(groups[row]);
    return held;
}

} // namespace lathe
