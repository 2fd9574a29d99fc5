#include "data/datasets/splits.h"

#include "base/random.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace lathe {
namespace {

/// The fraction to hold out: as requested, or scaled down if the `free` rows are too few for both
/// this holdout and the later one.
double affordableFraction(const HoldoutRequest& request, double free, double all)
{
    const double needed = (request.fraction + request.laterFraction) * all;
    return free == all || free + 1 >= needed ? request.fraction : request.fraction * free / needed;
}

/// A row's number. It is narrow because tens of millions may be held, several times over.
using RowIndex = std::uint32_t;

/// For each row, the first row that has the same input.
std::vector<RowIndex> firstEqualRows(const SplitRows& rows)
{
    std::vector<RowIndex> first(rows.labels.size());
    std::iota(first.begin(), first.end(), 0);
    if (rows.inputs.empty())
        return first;
    std::vector<RowIndex> sorted = first;
    std::ranges::sort(sorted, {}, [&](RowIndex row) { return std::pair(rows.inputs[row], row); });
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (rows.inputs[sorted[i]] == rows.inputs[sorted[i - 1]])
            first[sorted[i]] = first[sorted[i - 1]];
    }
    return first;
}

/// Holds out distinct inputs, each with all its duplicate rows, stratified by its first row's
/// class.
std::vector<bool> holdOutInputs(const SplitRows& rows, const HoldoutRequest& request,
                                const std::vector<bool>& barred)
{
    const std::vector<RowIndex> first = firstEqualRows(rows);
    std::vector<RowIndex> copies(first.size());
    std::map<std::int32_t, std::vector<RowIndex>> inputsByClass;
    std::map<std::int32_t, std::size_t> classSizes;
    for (const std::int32_t label : rows.labels)
        ++classSizes[label];
    for (const auto& [label, size] : classSizes)
        inputsByClass[label].reserve(size);
    for (std::size_t row = 0; row < first.size(); ++row) {
        if (copies[first[row]]++ == 0)
            inputsByClass[rows.labels[row]].push_back(row);
    }
    const auto rowCount = [&](const std::vector<RowIndex>& inputs) {
        std::int64_t count = 0;
        for (const std::size_t input : inputs)
            count += copies[input];
        return static_cast<double>(count);
    };
    std::vector<bool> held(first.size());
    Random random{request.seed};
    for (auto& [label, inputs] : inputsByClass) {
        if (inputs.size() < 2)
            continue;
        random.shuffle(inputs);
        const double all = rowCount(inputs);
        const std::size_t most = inputs.size() - 1;
        std::erase_if(inputs, [&](std::size_t input) { return barred[input]; });
        std::int64_t wanted = std::max<std::int64_t>(
            1, std::llround(all * affordableFraction(request, rowCount(inputs), all)));
        std::size_t taken = 0;
        for (const std::size_t input : inputs) {
            if (taken < most && copies[input] <= 2 * wanted) { // more would overshoot too far
                held[input] = true;
                wanted -= copies[input];
                ++taken;
            }
        }
        if (taken == 0 && !inputs.empty())
            held[std::ranges::min(inputs, {}, [&](std::size_t i) { return copies[i]; })] = true;
    }
    for (std::size_t row = 0; row < first.size(); ++row)
        held[row] = held[first[row]];
    return held;
}

/// Holds out whole groups, including some of every class that occurs in several groups.
std::vector<bool> holdOutGroups(const SplitRows& rows, const HoldoutRequest& request,
                                const std::vector<bool>& barred)
{
    using ClassCounts = std::map<std::int32_t, double>;
    struct Group {
        ClassCounts counts;
        std::size_t size = 0;
        std::size_t barredRows = 0;
        bool held = false;

        /// Whether no ancestor run trained on this group. A few inherited inputs are chance
        /// duplicates.
        bool isFree() const { return barredRows * 2 < size; }
    };
    std::map<std::int32_t, Group> groups;
    std::vector<Group*> order;
    ClassCounts total;
    for (std::size_t row = 0; row < rows.labels.size(); ++row) {
        Group& group = groups[rows.groups[row]];
        if (group.size++ == 0)
            order.push_back(&group);
        group.barredRows += barred[row] ? 1 : 0;
        ++group.counts[rows.labels[row]];
        ++total[rows.labels[row]];
    }
    Random{request.seed}.shuffle(order);
    std::erase_if(order, [](const Group* group) { return !group->isFree(); });
    double free = 0;
    for (const Group* group : order)
        free += static_cast<double>(group->size);
    const double fraction =
        affordableFraction(request, free, static_cast<double>(rows.labels.size()));

    ClassCounts taken;
    std::size_t spare = order.size(); // a later draw needs a free group too
    const auto offer = [&](Group& group, bool forAMissingClass) {
        if (group.held || (spare == 1 && request.laterFraction > 0 && order.size() < groups.size()))
            return;
        double gain = 0;
        bool bringsAClass = false;
        for (const auto& [label, count] : group.counts) {
            if (taken[label] + count == total[label])
                return;
            const double miss = taken[label] / total[label] - fraction;
            gain += std::abs(miss) - std::abs(miss + count / total[label]);
            bringsAClass = bringsAClass || taken[label] == 0;
        }
        if (forAMissingClass ? !bringsAClass : gain <= 0)
            return;
        group.held = true;
        --spare;
        for (const auto& [label, count] : group.counts)
            taken[label] += count;
    };
    for (Group* group : order)
        offer(*group, false);
    std::ranges::stable_sort(order, {}, &Group::size);
    for (Group* group : order)
        offer(*group, true);
    std::vector<bool> held(rows.labels.size());
    for (std::size_t row = 0; row < held.size(); ++row)
        held[row] = groups[rows.groups[row]].held;
    return held;
}

} // namespace

Message splitTitle(const std::string& split)
{
    if (split == "train")
        return msg("train");
    if (split == "validation")
        return msg("validation");
    if (split == "test")
        return msg("test");
    if (split == "input")
        return msg("input");
    if (split == "left")
        return msg("left");
    if (split == "right")
        return msg("right");
    if (split == "labels")
        return msg("labelled");
    return verbatim(split);
}

Holdout drawHoldout(const SplitRows& rows, const HoldoutRequest& request,
                    const TrainedInputs& inherited)
{
    const std::size_t count = rows.labels.size();
    std::vector<bool> barred(count);
    for (std::size_t row = 0; row < rows.inputs.size(); ++row)
        barred[row] = inherited.contains(rows.inputs[row]);
    if (rows.groups.empty())
        return {holdOutInputs(rows, request, barred), std::vector<bool>(count)};

    Holdout holdout{holdOutGroups(rows, request, barred), std::vector<bool>(count)};
    const std::vector<RowIndex> first = firstEqualRows(rows);
    for (std::size_t row = 0; row < count; ++row) {
        if (!holdout.held[row])
            barred[first[row]] = true;
    }
    for (std::size_t row = 0; row < count; ++row) {
        holdout.dropped[row] = holdout.held[row] && barred[first[row]];
        holdout.held[row] = holdout.held[row] && !holdout.dropped[row];
    }
    return holdout;
}

} // namespace lathe
