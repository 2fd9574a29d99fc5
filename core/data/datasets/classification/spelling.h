#pragma once

#include "base/error.h"
#include "data/tables/cells/amount_cells.h"
#include "data/tables/cells/time_cells.h"
#include "data/tables/table_reader.h"

namespace lathe {

/// The format of a column's numbers and dates. Unseen and "" mean that no cell has shown it yet.
struct Spelling {
    DecimalMark mark = DecimalMark::Unseen;
    DateOrder order = DateOrder::Unseen;
    std::string currency;
};

/// A bad row that a SpellingReader met while reading ahead. The message already names that row,
/// which is not the one being parsed.
class ReadAheadError : public InputError {
public:
    explicit ReadAheadError(const InputError& error) : InputError(error) {}
};

/// Parses the numbers and times in some columns of one file. A cell such as 4.892 or 01/02/2031 is
/// ambiguous. It is read as data.decimal or data.date_order says, else as the rest of its column
/// proves, else as the file's other columns prove, else as in training. If nothing settles it, the
/// reader throws an InputError that asks for the option.
class SpellingReader {
public:
    struct Column {
        std::string name;
        Spelling trained;
        std::optional<std::size_t> place; ///< index in the file; none for categories or series
    };

    /// A reader for rows that the user types, where there is no file to settle an ambiguous cell.
    explicit SpellingReader(std::vector<Column> columns);
    SpellingReader(std::vector<Column> columns, const TableReader& table, const TableHints& hints);

    /// Lets `progress` cancel the reading ahead that settles an ambiguous cell.
    void watch(const Progress& progress) { m_progress = progress; }

    // number() and time() return nothing for a cell of another type, and throw InputError for a
    // cell whose format differs from its column's.
    std::optional<double> number(std::size_t column, std::string_view cell);
    std::optional<WrittenTime> time(std::size_t column, std::string_view cell);

    /// Each column's format so far. One that has shown none gets the format that the others agree
    /// on.
    std::vector<Spelling> found() const;

private:
    DecimalMark settleMark(std::size_t column, std::string_view cell);
    DateOrder settleOrder(std::size_t column, std::string_view cell);
    template <typename Choice>
    Choice provenOrTrained(std::size_t column, Choice Spelling::*field);
    bool readAhead();
    void requireOneCurrency(std::size_t column, std::string_view cell, const std::string& currency);
    Message subject(std::size_t column, std::string_view cell) const;

    std::vector<Column> m_columns;
    std::vector<Spelling> m_used;   ///< the formats applied to the cells parsed so far
    std::vector<Spelling> m_proven; ///< the formats that reading ahead has proven
    Path m_path;
    TableHints m_hints;
    Spelling m_told;           ///< from data.decimal and data.date_order
    bool m_typed = false;      ///< not delimited text, so its own numbers come with a point
    bool m_semicolons = false; ///< semicolon-separated, which suggests a decimal comma
    std::optional<TableReader> m_ahead;
    bool m_aheadEnded = false;
    Progress m_progress;
};

} // namespace lathe
