#include "linkage/records/column_values.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/cells/amount_cells.h"
#include "data/tables/cells/cells.h"
#include "linkage/records/normal_form.h"

#include <cmath>

namespace lathe {
namespace {

/// Counts over an even sample of a column's filled cells.
struct CellCensus {
    double filled = 0;
    double dates = 0;
    double amounts = 0;
    double fractions = 0; ///< amounts with a fraction or a currency
    double words = 0;

    void add(const SavedColumn& column)
    {
        const std::size_t stride = 1 + column.cellOf.size() / 20'000;
        const double enough = filled + 2000;
        // Each pass covers the whole table, so that a sparse column is sampled too.
        for (std::size_t pass = 0; pass < 10 && filled < enough; ++pass) {
            for (std::size_t row = pass * stride; row < column.cellOf.size(); row += 10 * stride)
                add(trimmed(column[row]), column.decimal);
        }
    }

    void add(std::string_view cell, DecimalMark decimal)
    {
        if (isMissing(cell))
            return;
        ++filled;
        forEachWord(normalForm(cell), [&](std::string_view) { ++words; });
        if (const auto amount = parseAmount(cell, decimal)) {
            ++amounts;
            fractions += amount->value != std::floor(amount->value) || !amount->currency.empty();
        } else if (const auto time = parseWrittenTime(cell); time && time->hasDate) {
            ++dates;
        }
    }

    ValueKind kind() const
    {
        if (dates > 0.5 * filled)
            return ValueKind::Date;
        // Whole numbers are more often codes, such as postcodes and phone numbers, than amounts.
        if (amounts > 0.8 * filled && fractions > 0.1 * filled)
            return ValueKind::Amount;
        return words > 2.2 * filled ? ValueKind::Text : ValueKind::Word;
    }
};

/// The order that reads more of the column's dates; Unseen if the cells do not tell.
std::pair<DateOrder, std::string_view> dateOrderOf(const SavedColumn& column)
{
    std::int64_t dayFirstLead = 0;
    std::string_view ambiguous;
    for (std::size_t number = 0; number < column.cells.size(); ++number) {
        if (const auto time = parseWrittenTime(trimmed(column.cells[number]))) {
            dayFirstLead += int{time->dayFirst.has_value()} - int{time->monthFirst.has_value()};
            if (!time->in(DateOrder::Unseen))
                ambiguous = column.cells[number];
        }
    }
    if (dayFirstLead == 0)
        return {DateOrder::Unseen, ambiguous};
    return {dayFirstLead > 0 ? DateOrder::DayFirst : DateOrder::MonthFirst, ambiguous};
}

/// The order for each table. Tables that are all ambiguous are read alike, which is enough.
std::vector<DateOrder> dateOrdersOf(const SavedSides& sides, DateOrder given)
{
    std::vector<DateOrder> orders;
    std::vector<std::string_view> doubts;
    for (const SavedColumn* side : sides) {
        const auto [order, ambiguous] = dateOrderOf(*side);
        if (order == DateOrder::Unseen && given == DateOrder::Unseen && !ambiguous.empty())
            doubts.push_back(ambiguous);
        orders.push_back(order != DateOrder::Unseen   ? order
                         : given != DateOrder::Unseen ? given
                                                      : DateOrder::DayFirst);
    }
    if (!doubts.empty() && doubts.size() < sides.size())
        throw InputError(msg("The column %1 has dates such as %2, which can have the day or the "
                             "month first. Set data.date_order.",
                             inQuotes(sides.front()->name), inQuotes(doubts.front())),
                         "data.date_order", {"dmy", "mdy"});
    return orders;
}

std::string comparedValue(std::string_view cell, ValueKind kind, DecimalMark decimal,
                          DateOrder order)
{
    if (isMissing(cell))
        return {};
    if (kind == ValueKind::Amount) {
        // Exports often write 0 for an amount that they do not know.
        if (const auto amount = parseAmount(cell, decimal))
            return amount->value == 0 ? "" : formatNumber(amount->value);
    } else if (kind == ValueKind::Date) {
        if (const auto time = parseWrittenTime(cell); time && time->hasDate && time->in(order))
            return normalForm(
                formatDate(std::floor(*time->in(order) / secondsPerDay) * secondsPerDay));
    }
    return normalForm(cell);
}

} // namespace

ColumnReading ColumnReading::of(const SavedSides& sides, DateOrder order)
{
    CellCensus census;
    for (const SavedColumn* side : sides)
        census.add(*side);
    return {census.kind(), census.kind() == ValueKind::Date
                               ? dateOrdersOf(sides, order)
                               : std::vector(sides.size(), DateOrder::Unseen)};
}

ComparedColumn comparedColumn(const SavedSides& sides, const ColumnReading& reading,
                              const Workers& workers)
{
    ComparedColumn column;
    column.name = sides.front()->name;
    column.kind = reading.kind;
    for (std::size_t table = 0; table < sides.size(); ++table) {
        const SavedColumn& side = *sides[table];
        const auto normalise = [&](std::size_t begin, std::size_t end) {
            std::vector<std::string> values;
            for (std::size_t cell = begin; cell < end; ++cell)
                values.push_back(comparedValue(trimmed(side.cells[cell]), column.kind, side.decimal,
                                               reading.dateOrders[table]));
            return values;
        };
        std::vector<std::uint32_t> valueOfCell;
        workers.mapRanges(side.cells.size(), 2048, normalise,
                          [&](const std::vector<std::string>& values) {
                              for (const std::string& value : values)
                                  valueOfCell.push_back(column.values.add(value));
                          });
        for (const std::uint32_t cell : side.cellOf)
            column.valueOf.push_back(valueOfCell[cell]);
    }
    return column;
}

} // namespace lathe
