#include "workspace/api/run_filter.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "compare/run_fields.h"

#include <algorithm>

namespace lathe {
namespace {

/// Takes the text up to white space or one of `ends`. Between double quotes, neither ends the word.
std::string takeWord(std::string_view& text, std::string_view ends)
{
    std::string word;
    for (bool quoted = false; !text.empty(); text.remove_prefix(1)) {
        if (!quoted &&
            (trimmed(text.substr(0, 1)).empty() || ends.find(text[0]) != std::string_view::npos) &&
            (text[0] != '!' || text.starts_with("!=")))
            break;
        if (text[0] == '"')
            quoted = !quoted;
        else
            word += text[0];
    }
    return word;
}

bool startsADate(std::string text)
{
    std::ranges::replace_if(
        text, [](char each) { return each >= '0' && each <= '9'; }, '0');
    return text.size() % 3 == 1 && text.size() >= 4 &&
           std::string_view("0000-00-00 00:00:00").starts_with(text);
}

bool fitsOrder(const std::string& relation, std::partial_ordering order)
{
    return (std::is_lt(order) && relation[0] == '<') || (std::is_gt(order) && relation[0] == '>') ||
           (std::is_eq(order) && relation != "<" && relation != ">");
}

} // namespace

RunFilter::Term RunFilter::takeTerm(std::string_view& text)
{
    Term term{.negated = text.size() > 1 && (text[0] == '-' || text[0] == '!')};
    text.remove_prefix(term.negated ? 1 : 0);
    // A relation that stands alone is a mistake, but "<b>" is a word.
    const std::size_t wordStart = text.find_first_not_of(":<>=");
    const bool isWord = wordStart > 0 && wordStart < text.size() &&
                        std::isalpha(static_cast<unsigned char>(text[wordStart])) != 0;
    term.value = takeWord(text, isWord ? "" : ":<>=!");
    for (const std::string_view relation : {"<=", ">=", "!=", "==", "<", ">", "=", ":"}) {
        if (term.relation.empty() && text.starts_with(relation)) {
            text.remove_prefix(relation.size());
            term.relation = relation;
            term.field = std::exchange(term.value, takeWord(text, ""));
        }
    }
    if (!term.relation.empty() && (term.field.empty() || term.value.empty()))
        throw InputError(msg("%1 needs a field and a value, with no space, such as test.f1>0.8. "
                             "Put other text in double quotes.",
                             inQuotes(term.field + term.relation + term.value)));
    if (term.relation == "!=")
        std::tie(term.relation, term.negated) = std::pair("=", !term.negated);
    term.value = lowered(term.value);
    term.number = parseNumber(term.value);
    if (term.field == "started" && !startsADate(term.value))
        throw InputError(
            msg("%1 is not a date such as 2026, 2026-03 or 2026-03-01.", inQuotes(term.value)));
    if ((term.relation.starts_with('<') || term.relation.starts_with('>')) && !term.number &&
        term.field != "started")
        throw InputError(msg("%1 is not a number, so %2 cannot be compared with it.",
                             inQuotes(term.value), term.field));
    return term;
}

RunFilter::RunFilter(std::string_view text, std::span<const RunSummary> runs)
{
    while (!(text = trimmed(text)).empty()) {
        const Term& term = m_terms.emplace_back(takeTerm(text));
        if (!term.field.empty())
            requireField(runs, term.field);
        m_showsArchived = m_showsArchived || term.field == "archived";
    }
}

bool RunFilter::Term::holdsFor(const Json& actual) const
{
    if (actual.is_array())
        return std::ranges::any_of(actual, [&](const Json& item) { return holdsFor(item); }) ||
               (relation == "=" && replaced(fieldText(actual), " ", "") == value);
    if (actual.is_boolean())
        return value == "any" || (actual == true ? value == "true" || value == "yes"
                                                 : value == "false" || value == "no");
    const std::string text = actual.is_string() ? lowered(actual.get<std::string>()) : "";
    if (field == "started")
        return !text.empty() && fitsOrder(relation, text.substr(0, value.size()) <=> value);
    const bool isLabel = field == "tag" || field == "tags" || field == "name" || field == "note";
    // Other tools store some numbers as text.
    const auto stored =
        actual.is_number() ? std::optional(actual.get<double>()) : parseNumber(text);
    if (number && stored && !isLabel)
        return fitsOrder(relation, *stored <=> *number) ||
               (std::isnan(*stored) && std::isnan(*number));
    if (!actual.is_string())
        return false;
    if (relation == ":" && field != "tag" && field != "tags")
        return text.find(value) != std::string::npos;
    return relation[0] != '<' && relation[0] != '>' && text == value;
}

bool RunFilter::Term::holdsFor(const RunSummary& run) const
{
    if (!field.empty())
        return holdsFor(fieldOf(run, field));
    const auto has = [&](const std::string& text) {
        return lowered(text).find(value) != std::string::npos;
    };
    return has(run.labels.name) ||
           run.id.starts_with(value.substr(value.starts_with('#') ? 1 : 0)) || has(run.job) ||
           has(stateName(run.state)) || has(run.labels.note) ||
           std::ranges::any_of(run.labels.tags, has);
}

bool RunFilter::passes(const RunSummary& run) const
{
    return (m_showsArchived || !run.labels.archived) &&
           std::ranges::all_of(
               m_terms, [&](const Term& term) { return term.holdsFor(run) != term.negated; });
}

} // namespace lathe
