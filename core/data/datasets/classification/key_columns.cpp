#include "data/datasets/classification/key_columns.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/trained_inputs.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::size_t fewestEntities = 10;
/// A column named like a key is certainly not a category if it has at least this many values, and
/// at most mostRowsOfCertainEntity rows for each.
constexpr std::size_t fewestCertainEntities = 50;
constexpr double mostRowsOfCertainEntity = 10;

enum class KeyVerdict {
    Input,
    Key,
    Ordered, ///< sorted like the file, so it leaks the label if the labels are too
    Doubtful
};

/// Decides whether a column is an input or a key. `besideKey` means that another column is clearly
/// the rows' key.
KeyVerdict classifyColumn(const ColumnProfile& profile, std::size_t position, bool besideKey,
                          bool windows)
{
    using enum ColumnProfile::Kind;
    const NameHint hint = profile.nameHint();
    if (profile.kind() == Category || profile.filledCells() < minRowsToDetectIds)
        return profile.isIdLike() ? KeyVerdict::Key : KeyVerdict::Input;
    if (hint == NameHint::Measurement)
        return KeyVerdict::Input;
    const bool counts = profile.isConsecutive() && (profile.least() == 0 || profile.least() == 1);
    if ((profile.isNamedLikeKey() && profile.isIdLike()) ||
        (counts && (position == 0 || hint == NameHint::MaybeKey)))
        return KeyVerdict::Key;
    const bool isTime = profile.kind() == Date || profile.kind() == Clock || hint == NameHint::Time;
    const bool steps = profile.hasEvenSteps() || profile.isConsecutive();
    if (windows && profile.followsFileOrder() && (isTime || steps))
        return KeyVerdict::Key; // a position in time, which differs in held-out windows
    if (besideKey && steps && hint == NameHint::None && !isTime)
        return KeyVerdict::Input; // a swept parameter
    if (profile.followsFileOrder() &&
        (isTime || profile.hasOnlyIntegers() || hint != NameHint::None))
        return KeyVerdict::Ordered;
    return profile.isConsecutive() ? KeyVerdict::Doubtful : KeyVerdict::Input;
}

/// How often a row has the label of an earlier row that it is compared with.
struct Agreement {
    double compared = 0;
    double same = 0;

    void add(std::int32_t label, std::int32_t earlier)
    {
        ++compared;
        same += label == earlier ? 1 : 0;
    }

    /// Whether agreement is significantly above `chance`, and covers at least `part` of the way
    /// from `chance` to 1.
    bool exceeds(double chance, double part) const
    {
        const double excess = same - chance * compared;
        return excess > part * (1 - chance) * compared &&
               excess > 3.5 * std::sqrt(compared * chance * (1 - chance));
    }
};

struct LabelPatterns {
    bool followOrder = false;            ///< neighbouring rows share their label
    std::vector<std::size_t> sharedKeys; ///< columns in which equal values share their label
};

LabelPatterns readLabelPatterns(const Path& file, const TableHints& hints,
                                const ExampleSchema& schema, const LabelSource& source,
                                const std::vector<std::size_t>& repeatedKeys,
                                const Progress& progress)
{
    TableReader table(file, hints, progress);
    LabelReader labels(table, schema.label, source, hints);
    Agreement ofNeighbours;
    std::vector<Agreement> ofKeys(repeatedKeys.size());
    std::vector<std::unordered_map<std::uint64_t, std::int32_t>> lastLabels(repeatedKeys.size());
    std::map<std::int32_t, double> counts;
    std::optional<std::int32_t> above;
    for (Record row; table.next(row);) {
        const auto label = labels.labelOf(row);
        if (!label)
            continue;
        ++counts[*label];
        if (const auto earlier = std::exchange(above, label))
            ofNeighbours.add(*label, *earlier);
        for (std::size_t i = 0; i < repeatedKeys.size(); ++i) {
            const std::string_view key = trimmed(row.cells[repeatedKeys[i]]);
            const auto [last, added] = lastLabels[i].try_emplace(inputKey(key), *label);
            if (!added && !key.empty())
                ofKeys[i].add(*label, std::exchange(last->second, *label));
        }
    }
    double chance = 0;
    for (const auto& [label, count] : counts)
        chance += std::pow(count / (ofNeighbours.compared + 1), 2);
    LabelPatterns patterns{ofNeighbours.exceeds(chance, 0.1)};
    for (std::size_t i = 0; i < repeatedKeys.size(); ++i) {
        if (ofKeys[i].exceeds(chance, 0.5))
            patterns.sharedKeys.push_back(repeatedKeys[i]);
    }
    return patterns;
}

InputError askAboutRepeatedKey(const TableReader& table, const ExampleColumns& columns,
                               std::size_t column, bool canGroup)
{
    const std::string& name = table.layout().columns[column];
    if (canGroup)
        return InputError(
            msg("In %1, rows with the same %2 share their label, so a model could learn it by "
                "heart. Set data.group to keep such rows in one split, or name the column in "
                "data.categorical if new data will have the same values.",
                table.path(), inQuotes(name)),
            "data.group", {columnChoice(table.referenceTo(column))});
    return InputError(
        msg("In %1, rows with the same %2 share their label, so a model could learn it by heart. "
            "Name the column in data.ignore, or fill in its empty cells and set data.group.",
            table.path(), inQuotes(name)),
        "data.ignore", {columns.ignoring({table.referenceTo(column)})});
}

} // namespace

KeyColumns findKeyColumns(const TableReader& table, const ExampleColumns& columns,
                          const ExampleSchema& schema, const LabelSource& labels,
                          const ColumnProfiles& profiles, const std::set<std::size_t>& open,
                          const std::set<std::size_t>& chosen, const Progress& progress)
{
    const bool hasKey = std::ranges::any_of(profiles, [&](const auto& each) {
        return each.second.nameHint() == NameHint::Key && each.second.isIdLike() &&
               !table.layout().isIndex(each.first);
    });
    KeyColumns found;
    std::vector<std::size_t> ordered;
    std::vector<std::size_t> repeated;
    for (const auto& [column, profile] : profiles) {
        const KeyVerdict verdict =
            open.contains(column)
                ? classifyColumn(profile, column, hasKey, schema.windows.has_value())
                : KeyVerdict::Input;
        if (verdict == KeyVerdict::Key)
            found.keys.insert(column);
        else if (verdict != KeyVerdict::Input)
            (verdict == KeyVerdict::Ordered ? ordered : found.doubtful).push_back(column);
        if (profile.isNamedLikeKey() && profile.distinctTexts() >= fewestEntities &&
            profile.rowsPerValue() > 1.05 && !chosen.contains(column) &&
            (open.contains(column) || !schema.group))
            repeated.push_back(column);
    }
    if (ordered.empty() && repeated.empty())
        return found;

    LabelPatterns patterns =
        readLabelPatterns(table.path(), columns.hints(), schema, labels, repeated, progress);
    // The key with the most rows per value comes first, as its groups contain the others' groups.
    std::ranges::stable_sort(patterns.sharedKeys, std::greater<>(), [&](std::size_t column) {
        return profiles.at(column).rowsPerValue();
    });
    for (const std::size_t column : patterns.sharedKeys) {
        const ColumnProfile& profile = profiles.at(column);
        const bool grouped = schema.group || found.group;
        const bool certain =
            found.keys.contains(column) || (profile.nameHint() == NameHint::Key &&
                                            profile.distinctTexts() >= fewestCertainEntities &&
                                            profile.rowsPerValue() <= mostRowsOfCertainEntity);
        if (!grouped && certain && !profile.hasMissingCells() && !schema.windows)
            found.group = column;
        else if (!grouped && open.contains(column) && !found.keys.contains(column))
            throw askAboutRepeatedKey(table, columns, column, !profile.hasMissingCells());
        else if (certain && open.contains(column))
            found.keys.insert(column);
    }
    for (const std::size_t column : ordered) {
        if (column == found.group || found.keys.contains(column))
            continue;
        if (patterns.followOrder)
            found.doubtful.push_back(column);
        else if (profiles.at(column).isConsecutive())
            found.keys.insert(column);
    }
    return found;
}

} // namespace lathe
