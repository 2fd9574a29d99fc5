#include "jobs/classifier/classifier_labels.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/cells/cells.h"

#include <algorithm>

namespace lathe {
namespace {

void requireClasses(const std::vector<std::string>& names, const Path& file, std::size_t rows)
{
    const auto isFraction = [](const std::string& name) {
        return parseNumber(name) && !parseInteger(name);
    };
    if (names.size() < 2)
        throw InputError(
            msg("Every row of %1 has the label %2. Training needs two classes or more.", file,
                inQuotes(names[0])),
            "data.label");
    if (names.size() > 20 && (names.size() * 2 > rows || std::ranges::any_of(names, isFraction)))
        throw InputError(msg("The labels of %1 look like measurements or ids: %2 in %3. Set "
                             "data.label to a column of classes.",
                             file, countOf(std::ssize(names), "different value"),
                             countOf(static_cast<std::int64_t>(rows), "row")),
                         "data.label");
}

} // namespace

ClassTable::ClassTable(const Labels& labels, const Path& file, std::size_t rows,
                       const std::string& labelCase, DataRules rules)
    : m_keepsCase(labelCase == "keep" || rules == DataRules::Version1), m_rules(rules)
{
    const bool flags = std::ranges::all_of(
        labels, [](const LabelReader::Label& label) { return parseFlag(label.name).has_value(); });
    std::map<std::string, std::string> firstSpellings;
    std::vector<std::string> names;
    for (const LabelReader::Label& label : labels) {
        const auto [first, added] = firstSpellings.emplace(keyOf(label.name), label.name);
        if (added)
            names.push_back(label.name);
        else if (labelCase == "auto" && !flags && characterCount(label.name) == 1)
            throw InputError(msg("%1: the labels %2 differ only in case, and may be one class or "
                                 "two letters. Set data.label_case.",
                                 label.place, quotedList({first->second, label.name})),
                             "data.label_case", {"ignore", "keep"});
    }
    m_classes = Classes::fromLabels(names);
    m_names = m_classes.names();
    requireClasses(m_names, file, rows);
    for (const std::string& name : m_names)
        m_indices.emplace(keyOf(name), m_indices.size());
}

std::string ClassTable::keyOf(const std::string& label) const
{
    return m_keepsCase ? label : categoryKey(label);
}

void ClassTable::relabel(std::vector<LabelledExample>& examples, const Labels& labels,
                         const Path& file, std::vector<Message>& warnings)
{
    const auto isClass = [&](std::int32_t index) { return index < std::ssize(m_classes.names()); };
    std::vector<std::int32_t> indices;
    std::vector<Message> unknownLabels;
    for (const LabelReader::Label& label : labels) {
        auto index = m_classes.find(label.name);
        if (!index) {
            const auto [entry, added] = m_indices.emplace(keyOf(label.name), m_names.size());
            if (added)
                m_names.push_back(label.name);
            index = entry->second;
        }
        if (!isClass(*index))
            unknownLabels.push_back(msg("%1: the label %2 is not in the training file", label.place,
                                        inQuotes(label.name)));
        indices.push_back(*index);
    }
    std::size_t known = 0;
    for (LabelledExample& example : examples) {
        example.label = indices[example.label];
        known += isClass(example.label) ? 1 : 0;
    }
    if (known == 0)
        throw InputError(msg("%1, and nor is any other of %2. The classes are %3.",
                             unknownLabels[0], file, quotedList(m_classes.names())));
    if (known * 2 < examples.size() && m_rules == DataRules::Current)
        throw InputError(msg("%1, and nor are those of most rows of %2. The classes are %3.",
                             unknownLabels[0], file, quotedList(m_classes.names())));
    for (std::size_t i = 0; i < std::min<std::size_t>(3, unknownLabels.size()); ++i)
        warnings.push_back(msg("%1, so its rows count as mistakes.", unknownLabels[i]));
}

} // namespace lathe
