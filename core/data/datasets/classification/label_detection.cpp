#include "data/datasets/classification/label_detection.h"

#include "base/strings.h"
#include "data/datasets/classification/example_schema.h"
#include "data/tables/cells/cells.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::size_t mostLabelChoices = 12;

enum class LabelName {
    Certain,
    Likely, ///< inputs have such names too: a ticket's class, a packet's target
    Other
};

LabelName classifyLabelName(const std::string& name)
{
    const std::string key = looseKey(name);
    if (key == "labels" || key == "classlabel")
        return LabelName::Certain;
    return key == "target" || key == "class" || key == "y" || key == "outcome" ||
                   key.ends_with("label")
               ? LabelName::Likely
               : LabelName::Other;
}

} // namespace

std::size_t detectLabel(const TableReader& table, const ColumnProfiles& profiles,
                        const std::vector<std::size_t>& open)
{
    const std::vector<std::string>& names = table.layout().columns;
    const std::size_t last = names.size() - 1;
    std::vector<std::size_t> candidates;
    std::vector<std::size_t> named;
    for (const std::size_t column : open) {
        const ColumnProfile& profile = profiles.at(column);
        const bool isNamed = classifyLabelName(names[column]) != LabelName::Other;
        if (column == last || isNamed ? profile.cannotBeClasses() : !profile.looksLikeClasses())
            continue;
        candidates.push_back(column);
        if (isNamed)
            named.push_back(column);
    }
    if (named.size() == 1 && (named[0] == last || candidates.size() == 1 ||
                              classifyLabelName(names[named[0]]) == LabelName::Certain))
        return named[0];
    const bool lastMayBe = !candidates.empty() && candidates.back() == last;
    if (candidates.empty() || (lastMayBe && (candidates.size() == 1 || !table.layout().header)))
        return last;

    std::ranges::stable_sort(candidates, {}, [&](std::size_t column) {
        const bool leadingFlag = column == 0 && profiles.at(column).distinctTexts() == 2;
        return std::tuple(classifyLabelName(names[column]), !leadingFlag, column != last);
    });
    std::vector<std::string> shown;
    std::vector<std::string> choices;
    for (const std::size_t column : candidates) {
        shown.push_back(names[column]);
        if (choices.size() < mostLabelChoices)
            choices.push_back(columnChoice(table.referenceTo(column)));
    }
    if (!lastMayBe && open.back() == last)
        throw InputError(msg("The last column of %1, %2, looks like measurements or ids, so the "
                             "label may be another: %3. Set data.label.",
                             table.path(), inQuotes(names[last]), quotedList(shown)),
                         "data.label", choices);
    throw InputError(
        msg("No column of %1 is called label, and these could be the label: %2. Set data.label.",
            table.path(), quotedList(shown)),
        "data.label", choices);
}

} // namespace lathe
