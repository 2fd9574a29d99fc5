#include "jobs/row_filter.h"

#include "base/error.h"
#include "base/name_words.h"
#include "base/strings.h"
#include "data/tables/cells/cells.h"

#include <algorithm>

namespace lathe {
namespace {

bool startsWithRelation(std::string_view text)
{
    return text.find_first_of("<>=") == 0 || text.starts_with("!=");
}

/// Takes the text up to a space outside quotes, and the spaces after it. A column's name also ends
/// at a relation.
std::string takeWord(std::string_view& rest, bool endsAtRelation)
{
    std::string word;
    for (bool isQuoted = false; !rest.empty(); rest.remove_prefix(1)) {
        if (!isQuoted && (rest[0] == ' ' || (endsAtRelation && startsWithRelation(rest))))
            break;
        if (rest.starts_with("\\\"")) {
            word += '"';
            rest.remove_prefix(1);
        } else if (rest[0] == '"') {
            isQuoted = !isQuoted;
        } else {
            word += rest[0];
        }
    }
    rest = trimmed(rest);
    return word;
}

std::string takeRelation(std::string_view& rest)
{
    const std::string_view relation =
        rest.substr(0, rest.starts_with(':') ? 1 : rest.find_first_not_of("<>=!"));
    rest = trimmed(rest.substr(relation.size()));
    return std::string(relation);
}

} // namespace

RowFilter::RowFilter(std::string_view text, std::span<const ScoredColumn> columns)
    : m_columns(columns)
{
    for (std::string_view rest = trimmed(text); !rest.empty();) {
        const std::string word = takeWord(rest, true);
        if (!startsWithRelation(rest)) {
            m_terms.push_back(wordOrComparison(word));
            continue;
        }
        const std::string relation = takeRelation(rest);
        m_terms.push_back(comparison(word, relation, takeWord(rest, false)));
    }
}

std::optional<std::size_t> RowFilter::findColumn(const std::string& name) const
{
    for (const auto key : {foldedCell, columnKey}) {
        const auto found = std::ranges::find(
            m_columns, key(name), [&](const ScoredColumn& column) { return key(column.name()); });
        if (found != m_columns.end())
            return found - m_columns.begin();
    }
    return std::nullopt;
}

RowFilter::Term RowFilter::comparison(const std::string& name, std::string relation,
                                      const std::string& value) const
{
    const std::optional<std::size_t> index = findColumn(name);
    if (!index)
        throw InputError(msg("There is no column %1. To search for such text, put it in quotes.",
                             inQuotes(name)));
    if (relation == "==")
        relation = "=";
    if (!isListed(relation, ": = != < <= > >="))
        throw InputError(
            msg("%1 is no comparison. Use =, !=, <, <=, > or >=.", inQuotes(relation)));
    const ScoredColumn& column = m_columns[*index];
    std::optional<double> number = parseCellNumber(value, DecimalMark::Unseen);
    if (!number && column.mark() == DecimalMark::Comma)
        number = column.numberIn(value);
    const bool isOrder = relation.find_first_of("<>") == 0;
    if (isOrder && column.isMostlyNumbers() && !number)
        throw InputError(msg("The column %1 holds numbers, and %2 is none.",
                             inQuotes(column.name()), inQuotes(value)));
    // 7 is not the code 007, but 1 is the label 1.0.
    const bool comparesNumbers =
        isOrder ? column.isMostlyNumbers() : column.written().type != WrittenColumn::Type::Text;
    return {*index, relation, foldedCell(value), comparesNumbers ? number : std::nullopt};
}

/// Takes name:ltd, and a comparison in quotes as a whole, for a word unless it names a column.
RowFilter::Term RowFilter::wordOrComparison(const std::string& word) const
{
    const std::size_t start = word.find_first_of("<>=!:");
    std::string_view rest = std::string_view(word).substr(std::min(start, word.size()));
    if ((!rest.starts_with(':') && !startsWithRelation(rest)) || !findColumn(word.substr(0, start)))
        return {.value = foldedCell(word)};
    const std::string relation = takeRelation(rest);
    return comparison(word.substr(0, start), relation, std::string(rest));
}

bool RowFilter::holds(const Term& term, std::span<const std::string_view> cells) const
{
    const auto contains = [&](std::string_view cell) {
        return foldedCell(cell).find(term.value) != std::string::npos;
    };
    if (term.relation.empty())
        return std::ranges::any_of(cells, contains);
    const std::string_view cell = cells[term.column];
    if (term.relation == ":")
        return contains(cell);
    std::partial_ordering order = std::partial_ordering::unordered;
    if (!term.number)
        order = foldedCell(cell) <=> term.value;
    else if (const std::optional<double> number = m_columns[term.column].numberIn(cell))
        order = *number <=> *term.number;
    if (term.relation == "=" || term.relation == "!=")
        return std::is_eq(order) == (term.relation == "=");
    return !cell.empty() && (std::is_eq(order)         ? term.relation.size() == 2
                             : term.relation[0] == '<' ? std::is_lt(order)
                                                       : std::is_gt(order));
}

bool RowFilter::passes(std::span<const std::string_view> cells) const
{
    return std::ranges::all_of(m_terms, [&](const Term& term) { return holds(term, cells); });
}

} // namespace lathe
