#include "data/datasets/pairs/pair_fields.h"

#include "base/error.h"
#include "base/strings.h"
#include "base/yaml/yaml.h"
#include "data/datasets/pairs/pair_detection.h"
#include "data/datasets/pairs/record_text.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

std::vector<std::string> fieldsOf(const std::vector<Partners>& chosen)
{
    std::vector<std::string> fields(chosen.size());
    std::ranges::transform(chosen, fields.begin(), &Partners::field);
    return fields;
}

/// Gives each pair of columns a unique field name. Both sides share it, so that swapping them in
/// training changes only their order.
void giveDefaultNames(std::vector<Partners>& chosen)
{
    std::set<std::string> taken;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        Partners& each = chosen[i];
        const std::string whole = columnKey(each.left->name);
        const std::string place = std::to_string(i + 1);
        if (each.field.empty())
            each.field = whole == columnKey(each.right->name) ? whole : parseSidedName(whole).field;
        if (each.field.empty())
            each.field = place;
        while (!taken.insert(each.field).second)
            each.field.append("_").append(place);
    }
}

/// Matches the columns of a file to score to the fields of its model.
class FieldMatcher {
public:
    FieldMatcher(const std::vector<Partners>& chosen, const std::vector<std::string>& trained,
                 const Path& file)
        : m_chosen(chosen), m_trained(trained), m_file(file), m_lefts(trained.size())
    {
        for (const Partners& each : chosen) {
            const auto field = static_cast<std::size_t>(
                std::ranges::find(trained, looseKey(each.field), looseKey) - trained.begin());
            if (field < trained.size() && m_lefts[field] == nullptr)
                m_lefts[field] = each.left;
            else
                m_spare.push_back(each.left);
        }
    }

    std::size_t openFields() const
    {
        return static_cast<std::size_t>(std::ranges::count(m_lefts, nullptr));
    }

    /// The chosen columns in the model's field order. Those that match no field by name fill the
    /// remaining fields in order.
    std::vector<Partners> inTrainedOrder() const
    {
        const SampledColumns lefts = waysToFill(m_lefts, m_spare).front();
        std::vector<Partners> ordered(lefts.size());
        for (std::size_t i = 0; i < lefts.size(); ++i) {
            ordered[i] = *std::ranges::find(m_chosen, lefts[i], &Partners::left);
            ordered[i].field = m_trained[i];
        }
        return ordered;
    }

    /// The question of which columns to use, when the file has more than the model has fields.
    InputError whichColumns() const
    {
        std::vector<std::string> choices;
        for (const SampledColumns& filled : waysToFill(m_lefts, m_spare))
            offerChoice(choices, choiceOfColumns(filled));
        return question("data.left", choices);
    }

    /// The question of which of the model's fields each column holds.
    InputError whichFields() const
    {
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < m_lefts.size(); ++i) {
            if (m_lefts[i] == nullptr)
                open.push_back(i);
        }
        std::vector<std::string> choices;
        const bool permutes = open.size() == m_spare.size();
        for (std::size_t tried = 0; tried < 6 && open.size() >= m_spare.size(); ++tried) {
            offerChoice(choices, choiceOf(namesWith(open)));
            if (permutes)
                std::ranges::next_permutation(open);
            else
                std::rotate(open.begin(), open.begin() + 1, open.end());
        }
        if (open.size() < m_spare.size())
            offerChoice(choices, choiceOf(fieldsOf(m_chosen)));
        return question("data.fields", choices);
    }

private:
    /// For each column, the field that its name matches, else the next of `open`.
    std::vector<std::string> namesWith(const std::vector<std::size_t>& open) const
    {
        std::vector<std::string> names(m_chosen.size());
        auto next = open.begin();
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto field = static_cast<std::size_t>(
                std::ranges::find(m_lefts, m_chosen[i].left) - m_lefts.begin());
            names[i] = m_trained[field < m_trained.size() ? field : *next++];
        }
        return names;
    }

    InputError question(const std::string& key, const std::vector<std::string>& choices) const
    {
        return InputError(msg("The model was trained on %1, but the records of %2 have %3. Set %4 "
                              "to say which column is which field.",
                              printable(joined(m_trained, ", ")), m_file,
                              printable(joined(fieldsOf(m_chosen), ", ")), key),
                          key, choices);
    }

    const std::vector<Partners>& m_chosen;
    const std::vector<std::string>& m_trained;
    const Path& m_file;
    SampledColumns m_lefts; ///< the left column for each trained field, or null
    SampledColumns m_spare;
};

/// Whether one column holds whole records, such as "name: A | city: B".
bool holdsRecordText(const SampledColumn& column, const std::vector<std::string>& fields)
{
    return std::ranges::all_of(column.cells, [&](std::string_view cell) {
        return cell.empty() || !splitRecord(cell, fields).front().name.empty();
    });
}

void requireOneColumn(const std::vector<Partners>& chosen, const Path& file)
{
    if (chosen.size() == 1)
        return;
    std::vector<std::string> choices;
    for (const Partners& each : chosen)
        offerChoice(choices, choiceOfColumns({each.left}));
    offerChoice(choices, choiceOfColumns(leftsOf(chosen)));
    throw InputError(msg("The model was trained on one text for each side, but the records of %1 "
                         "have %2. Set data.left to the columns to compare.",
                         file, printable(joined(fieldsOf(chosen), ", "))),
                     "data.left", choices);
}

} // namespace

void nameFields(PairColumns& columns, std::vector<Partners> chosen, const RecordColumns& offer,
                const PairColumns* trained, ColumnRemarks& remarks)
{
    const bool namesColumns = !columns.left.empty() || !columns.right.empty();
    const bool namesFields = !columns.fields.empty();
    if (namesFields && columns.fields.size() != chosen.size())
        throw InputError(msg("data.fields must have one name for each column of data.left."),
                         "data.fields");
    giveDefaultNames(chosen);
    for (std::size_t i = 0; i < columns.fields.size(); ++i)
        chosen[i].field = columns.fields[i];
    bool hasFields = namesFields || chosen.size() > 1;

    const Path& file = offer.left.table.path();
    if (trained != nullptr && trained->fields.empty()) {
        if (!namesColumns && !namesFields)
            requireOneColumn(chosen, file);
        if (hasFields)
            remarks.warnings.push_back(msg("The model was trained on plain text, but gets %1.",
                                           printable(joined(fieldsOf(chosen), ", "))));
    } else if (trained != nullptr &&
               (hasFields || !holdsRecordText(*chosen[0].left, trained->fields))) {
        const FieldMatcher matcher(chosen, trained->fields, file);
        const std::size_t open = matcher.openFields();
        const bool sameCount = chosen.size() == trained->fields.size();
        const bool orderIsMeant =
            chosen.size() == 1 || (namesColumns && (open == 1 || chosen[0].left->name.empty()));
        if (namesFields ? open == 0 && sameCount : open == 0 || (sameCount && orderIsMeant))
            chosen = matcher.inTrainedOrder();
        else if (!namesFields)
            throw chosen.size() > trained->fields.size() && !namesColumns ? matcher.whichColumns()
                                                                          : matcher.whichFields();
        hasFields = true;
    }
    columns.left = referencesOf(leftsOf(chosen));
    columns.right = referencesOf(rightsOf(chosen));
    columns.fields = hasFields ? fieldsOf(chosen) : std::vector<std::string>();
}

} // namespace lathe
