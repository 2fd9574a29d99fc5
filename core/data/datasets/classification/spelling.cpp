#include "data/datasets/classification/spelling.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

/// What one cell shows of its decimal mark.
struct MarkProof {
    DecimalMark only = DecimalMark::Unseen; ///< the one mark that makes it a number
    bool twoReadings = false;
};

MarkProof markProofOf(std::string_view cell)
{
    if (cell.find_first_of(".,") == std::string_view::npos)
        return {};
    const auto point = parseAmount(cell, DecimalMark::Point);
    const auto comma = parseAmount(cell, DecimalMark::Comma);
    if (point && comma)
        return {.twoReadings = point->value != comma->value};
    return {point ? DecimalMark::Point : comma ? DecimalMark::Comma : DecimalMark::Unseen};
}

DateOrder orderProvenBy(const WrittenTime& time)
{
    return !time.monthFirst ? DateOrder::DayFirst
           : !time.dayFirst ? DateOrder::MonthFirst
                            : DateOrder::Unseen;
}

/// Fills in `field` for the columns where it is Unseen, if all other columns agree on it.
template <typename Choice>
void spreadAgreed(std::vector<Spelling>& spellings, Choice Spelling::*field)
{
    std::set<Choice> shown;
    for (const Spelling& each : spellings)
        shown.insert(each.*field);
    shown.erase(Choice::Unseen);
    for (Spelling& each : spellings)
        each.*field = shown.size() == 1 ? *shown.begin() : each.*field;
}

} // namespace

SpellingReader::SpellingReader(std::vector<Column> columns)
    : m_columns(std::move(columns)), m_used(m_columns.size()), m_proven(m_columns.size()),
      m_aheadEnded(true)
{
}

SpellingReader::SpellingReader(std::vector<Column> columns, const TableReader& table,
                               const TableHints& hints)
    : m_columns(std::move(columns)), m_used(m_columns.size()), m_proven(m_columns.size()),
      m_path(table.path()), m_hints(hints),
      m_typed(table.layout().format != TableFormat::Delimited),
      m_semicolons(!m_typed && table.layout().dialect.separator == ';')
{
    if (hints.decimal != "auto")
        m_told.mark = hints.decimal == "comma" ? DecimalMark::Comma : DecimalMark::Point;
    if (hints.dateOrder != "auto")
        m_told.order = hints.dateOrder == "dmy" ? DateOrder::DayFirst : DateOrder::MonthFirst;
    if (hints.rules == DataRules::Version1) // one mark for the file, from its first rows
        m_told.mark = table.layout().decimal;
}

std::optional<double> SpellingReader::number(std::size_t column, std::string_view cell)
{
    if (m_hints.rules == DataRules::Version1)
        return parseCellNumber(cell, m_told.mark);
    DecimalMark& mark = m_used[column].mark;
    if (mark == DecimalMark::Unseen ||
        (m_told.mark != DecimalMark::Unseen && mark != m_told.mark)) {
        const MarkProof proof = markProofOf(cell);
        if (mark == DecimalMark::Unseen)
            mark = proof.twoReadings ? settleMark(column, cell) : proof.only;
        else if (proof.twoReadings && !m_typed)
            throw InputError(msg("%1 can be read in two ways, and the column's other numbers "
                                 "contradict data.decimal.",
                                 subject(column, cell)),
                             "data.decimal");
    }
    const auto amount = parseAmount(cell, mark == DecimalMark::Unseen ? DecimalMark::Point : mark);
    if (!amount && markProofOf(cell).only != DecimalMark::Unseen)
        throw InputError(msg("%1 has another decimal mark than the column's other numbers. Correct "
                             "it, or set data.decimal.",
                             subject(column, cell)));
    if (amount && !amount->currency.empty())
        requireOneCurrency(column, cell, amount->currency);
    return amount ? std::optional(amount->value) : std::nullopt;
}

std::optional<WrittenTime> SpellingReader::time(std::size_t column, std::string_view cell)
{
    const auto time = parseWrittenTime(cell);
    if (!time || time->dayFirst == time->monthFirst)
        return time;
    DateOrder& order = m_used[column].order;
    const DateOrder proven = orderProvenBy(*time);
    if (order == DateOrder::Unseen)
        order = proven == DateOrder::Unseen ? settleOrder(column, cell) : proven;
    if (proven == DateOrder::Unseen && m_told.order != DateOrder::Unseen && order != m_told.order)
        throw InputError(msg("%1 can be read in two ways, and the column's other dates contradict "
                             "data.date_order.",
                             subject(column, cell)),
                         "data.date_order");
    const auto seconds = time->in(order);
    if (!seconds)
        throw InputError(msg("%1 has day and month in another order than the column's other dates. "
                             "Correct it, or set data.date_order.",
                             subject(column, cell)));
    return WrittenTime{seconds, seconds, true};
}

DecimalMark SpellingReader::settleMark(std::size_t column, std::string_view cell)
{
    const bool plain = parseNumber(trimmed(cell)).has_value();
    if (m_told.mark != DecimalMark::Unseen && !(m_typed && plain))
        return m_told.mark;
    const DecimalMark settled = provenOrTrained(column, &Spelling::mark);
    if (m_typed && plain && m_proven[column].mark == DecimalMark::Unseen)
        return DecimalMark::Point;
    if (settled != DecimalMark::Unseen)
        return settled;
    const bool hasComma = cell.find(',') != std::string_view::npos;
    const bool commasElsewhere =
        std::ranges::count(m_proven, DecimalMark::Comma, &Spelling::mark) > 0;
    if (plain && !m_semicolons && !commasElsewhere)
        return DecimalMark::Point;
    const auto reading = [&](DecimalMark mark) {
        return formatNumber(parseAmount(cell, mark).value_or(Amount()).value);
    };
    throw InputError(msg("%1 is %2 with a decimal point and %3 with a decimal comma, and no other "
                         "number settles it. Set data.decimal.",
                         subject(column, cell), reading(DecimalMark::Point),
                         reading(DecimalMark::Comma)),
                     "data.decimal",
                     m_semicolons && hasComma ? std::vector<std::string>{"comma", "point"}
                                              : std::vector<std::string>{"point", "comma"});
}

DateOrder SpellingReader::settleOrder(std::size_t column, std::string_view cell)
{
    const DateOrder settled = m_told.order != DateOrder::Unseen
                                  ? m_told.order
                                  : provenOrTrained(column, &Spelling::order);
    if (settled == DateOrder::Unseen)
        throw InputError(msg("%1 may have its day or its month first, and no other date settles "
                             "it. Set data.date_order.",
                             subject(column, cell)),
                         "data.date_order", {"dmy", "mdy"});
    return settled;
}

/// A column's decimal mark or date order: as its own cells prove, else as similar columns prove,
/// else as in training. Unseen when nothing settles it, or those columns disagree.
template <typename Choice>
Choice SpellingReader::provenOrTrained(std::size_t column, Choice Spelling::*field)
{
    while (m_proven[column].*field == Choice::Unseen && readAhead()) {
    }
    if (m_proven[column].*field != Choice::Unseen)
        return m_proven[column].*field;
    // A column that differed from this one in training says nothing about it.
    const Choice trained = m_columns[column].trained.*field;
    std::set<Choice> proven;
    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        if (m_columns[i].trained.*field == trained && m_proven[i].*field != Choice::Unseen)
            proven.insert(m_proven[i].*field);
        if (proven.size() > 1)
            return Choice::Unseen;
    }
    return proven.empty() ? trained : *proven.begin();
}

bool SpellingReader::readAhead()
{
    Record row;
    try {
        if (!m_ahead && !m_aheadEnded)
            m_ahead.emplace(m_path, m_hints, m_progress);
        m_aheadEnded = m_aheadEnded || !m_ahead->next(row);
    } catch (const InputError& error) {
        throw ReadAheadError(error);
    }
    for (std::size_t i = 0; i < m_columns.size() && !m_aheadEnded; ++i) {
        Spelling& proven = m_proven[i];
        const std::optional<std::size_t>& place = m_columns[i].place;
        if (!place || proven.mark != DecimalMark::Unseen || proven.order != DateOrder::Unseen)
            continue;
        const std::string& cell = row.cells[*place];
        if (parseInteger(cell))
            continue;
        const MarkProof proof = markProofOf(cell);
        proven.mark = proof.only;
        if (proof.only != DecimalMark::Unseen || proof.twoReadings)
            continue;
        if (const auto time = parseWrittenTime(cell))
            proven.order = orderProvenBy(*time);
    }
    return !m_aheadEnded;
}

void SpellingReader::requireOneCurrency(std::size_t column, std::string_view cell,
                                        const std::string& currency)
{
    const std::string& trained = m_columns[column].trained.currency;
    std::string& used = m_used[column].currency;
    if (!trained.empty() && currency != trained)
        throw InputError(
            msg("%1 is in %2, but the training file's amounts are in %3. Convert them.",
                subject(column, cell), currency, trained));
    if (!used.empty() && currency != used)
        throw InputError(msg("%1 is in %2, but the amounts above it are in %3. Convert them to one "
                             "currency, or name the column in data.ignore when training.",
                             subject(column, cell), currency, used));
    used = currency;
}

std::vector<Spelling> SpellingReader::found() const
{
    std::vector<Spelling> all = m_used;
    spreadAgreed(all, &Spelling::mark);
    spreadAgreed(all, &Spelling::order);
    for (Spelling& each : all) {
        each.mark = each.mark == DecimalMark::Unseen ? m_told.mark : each.mark;
        each.order = each.order == DateOrder::Unseen ? m_told.order : each.order;
    }
    return all;
}

Message SpellingReader::subject(std::size_t column, std::string_view cell) const
{
    return msg("%1 in column %2", inQuotes(cell), inQuotes(m_columns[column].name));
}

} // namespace lathe
