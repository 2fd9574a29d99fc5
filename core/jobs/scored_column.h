#pragma once

#include "data/tables/writers/table_writer.h"

namespace lathe {

/// What is known of a column of a user's table once all its cells have been seen.
class ScoredColumn {
public:
    explicit ScoredColumn(std::string name, DecimalMark mark = DecimalMark::Point)
        : m_name(std::move(name)), m_mark(mark), m_typer(mark)
    {
    }

    void add(std::string_view cell);

    const std::string& name() const { return m_name; }
    DecimalMark mark() const { return m_mark; }
    WrittenColumn written() const;
    /// Whether most of its values are numbers, so that it is sorted and compared as numbers.
    bool isMostlyNumbers() const { return m_numbers > m_texts; }
    /// A cell's number, also as a spreadsheet shows it. Nothing for an id too long for a double.
    std::optional<double> numberIn(std::string_view cell) const;

private:
    std::string m_name;
    DecimalMark m_mark;
    ColumnTyper m_typer;
    std::uint64_t m_numbers = 0;
    std::uint64_t m_texts = 0;
};

/// A cell as it is compared and sorted: without regard to case.
std::string foldedCell(std::string_view text);

} // namespace lathe
