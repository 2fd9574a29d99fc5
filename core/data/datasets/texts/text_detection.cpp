#include "base/strings.h"
#include "data/datasets/classification/example_schema.h"
#include "data/datasets/classification/label_detection.h"
#include "data/datasets/texts/text_reader.h"
#include "data/tables/detection/text_columns.h"

#include <algorithm>

namespace lathe {
namespace {

/// The column called text, else the only one that holds text. Another may hold what was written
/// after the label was known, so several are never taken without a question.
std::size_t detectTextColumn(const TableReader& table, const TextColumns& columns,
                             std::optional<std::size_t> label)
{
    const std::size_t count = table.layout().columns.size();
    if (const auto named = count == 1 ? 0 : table.findColumn("text"); named && named != label)
        return *named;
    const std::vector<ColumnContent> contents =
        contentsOf(previewTable(table.path(), columns.hints(), contentSampleRows));
    std::vector<ColumnRef> texts;
    std::vector<std::string> choices;
    for (const bool wantsText : {true, false}) {
        for (std::size_t column = 0; column < count && choices.size() < 12; ++column) {
            if (column == label || (contents[column] == ColumnContent::Text) != wantsText)
                continue;
            choices.push_back(columnListChoice({table.referenceTo(column)}));
            if (wantsText)
                texts.push_back(table.referenceTo(column));
        }
    }
    if (texts.size() == 1)
        return table.column(texts[0]);
    if (!texts.empty())
        choices.insert(choices.begin() + std::ssize(texts), columnListChoice(texts));
    throw InputError(
        msg("%1 has the columns %2 (read as %3). Set data.text to the one that holds the text.",
            table.path(), quotedList(table.layout().columns), table.layout().describe()),
        "data.text", choices);
}

/// Reads the whole table where it has to choose, since its rows may be sorted by their label.
std::size_t detectTextLabel(TableReader& table, const std::vector<ColumnRef>& text)
{
    const TableLayout& layout = table.layout();
    ColumnProfiles profiles;
    for (std::size_t column = 0; column < layout.columns.size(); ++column) {
        if (!layout.isIndex(column))
            profiles.try_emplace(column, layout.columns[column], layout.decimal);
    }
    for (const ColumnRef& column : text)
        profiles.erase(blaming("data.text", [&] { return table.column(column); }));
    for (Record row; profiles.size() > 1 && table.next(row);) {
        for (auto& [column, profile] : profiles)
            profile.add(row.cells[column]);
    }
    std::vector<std::size_t> open;
    std::vector<std::string> choices;
    for (const auto& [column, profile] : profiles) {
        if (profiles.size() > 1 && (profile.cannotBeClasses() || profile.isIdLike()))
            continue;
        open.push_back(column);
        choices.push_back(columnChoice(table.referenceTo(column)));
    }
    if (open.size() == 1)
        return open[0];
    if (const std::size_t label = open.empty() ? 0 : detectLabel(table, profiles, open);
        std::ranges::count(open, label) > 0)
        return label;
    throw InputError(msg("%1 has the columns %2 (read as %3). Set data.label to the one that holds "
                         "the classes.",
                         table.path(), quotedList(layout.columns), layout.describe()),
                     "data.label", choices);
}

} // namespace

TableHints TextColumns::hints() const
{
    TableHints all = table;
    addKnownColumns(all, text.empty() ? std::vector<ColumnRef>{"text"} : text);
    addKnownColumns(all, {label.value_or("label")});
    return all;
}

Message detectTextColumns(const Path& file, TextColumns& columns, bool needsLabel,
                          const Progress& progress)
{
    TableReader table(file, columns.hints(), progress);
    const std::vector<std::string>& names = table.layout().columns;
    std::optional<std::size_t> label = table.findColumn("label");
    if (columns.label && needsLabel)
        label = blaming("data.label", [&] { return table.column(*columns.label); });
    std::vector<Message> notes;
    if (columns.text.empty()) {
        const std::size_t text = detectTextColumn(table, columns, label);
        columns.text = {table.referenceTo(text)};
        if (names.size() > 1)
            notes.push_back(msg("The text is in the column %1.", inQuotes(names[text])));
    }
    for (ColumnRef& column : columns.text) // a name also finds it in other files
        column = table.referenceTo(blaming("data.text", [&] { return table.column(column); }));
    if (needsLabel && !columns.label) {
        const std::size_t found = label ? *label : detectTextLabel(table, columns.text);
        columns.label = table.referenceTo(found);
        notes.push_back(msg("The label is the column %1.", inQuotes(names[found])));
    }
    return sentences(notes);
}

} // namespace lathe
