#pragma once

#include "base/files.h"
#include "data/tables/cells/number_cells.h"

#include <memory>
#include <span>
#include <vector>

namespace lathe {

/// A user's cell for a CSV file, as csvText() writes it. A negative number is no formula, and stays
/// a number.
std::string csvValue(std::string_view cell);
/// A cell of one of Lathe's own CSV files, without the quote that keeps it from being a formula.
std::string_view withoutFormulaGuard(std::string_view cell);

struct WrittenColumn {
    enum class Type { Text, Integer, Number };

    std::string name;
    Type type = Type::Text;
    std::size_t decimals = 0; ///< that a workbook shows; 0 for as many as a number needs
};

/// Finds the type in which none of a column's cells loses anything. 007, an id of 18 digits, and
/// 250.10 beside 250.1 are text.
class ColumnTyper {
public:
    explicit ColumnTyper(DecimalMark mark = DecimalMark::Point) : m_mark(mark) {}

    /// Returns whether all cells so far are empty or plain numbers.
    bool add(std::string_view cell);
    WrittenColumn::Type type() const;
    /// The decimals of a column that is padded with zeros to as many in every cell, or 0.
    std::size_t fixedDecimals() const;

private:
    void addWithPoint(std::string_view cell);

    DecimalMark m_mark;
    bool m_isText = false;
    bool m_hasFraction = false;
    bool m_hasPadding = false; ///< a fraction ends with a zero
    std::size_t m_fewestDecimals = SIZE_MAX;
    std::size_t m_mostDecimals = 0;
};

/// Streams rows into a file that appears whole, at commit(), or not at all.
class TableWriter {
public:
    virtual ~TableWriter() = default;

    /// Whether the file's suffix is .csv, .parquet or .xlsx.
    static bool writes(const Path& file);
    /// Throws InputError for any other suffix, and if the format cannot hold so many rows.
    static std::unique_ptr<TableWriter>
    open(const Path& file, const std::vector<WrittenColumn>& columns, std::uint64_t rows);

    /// Each cell must be empty or of its column's type.
    virtual void add(std::span<const std::string_view> cells) = 0;
    virtual void commit() = 0;
};

/// For TableWriter::open().
std::unique_ptr<TableWriter>
openWorkbookWriter(const Path& file, const std::vector<WrittenColumn>& columns, std::uint64_t rows);

} // namespace lathe
