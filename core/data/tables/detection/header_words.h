#pragma once

#include <span>
#include <string>
#include <string_view>

// Heuristics that tell a column's name from its values when both are text.
namespace lathe {

using ColumnCells = std::span<const std::string_view>;

/// How a cell compares with the cells below it.
enum class Likeness {
    Open,
    UsualName, ///< made of words that name columns, such as "Company Name", unlike those below
    OtherKind, ///< words above dates, codes or addresses
    Shorter,   ///< a word or two above long texts
    Alike      ///< a sentence, a code or words like those below
};

Likeness compareWithColumn(std::string_view cell, ColumnCells column);

/// Whether a short cell has a word that is usual in column names.
bool hasNameWord(std::string_view cell);

/// Whether a cell names a key column, as "id" and "Customer No" do.
bool namesKey(std::string_view cell);

/// A number for the script of the cell's first letter; 0 when it has none.
int scriptOf(std::string_view cell);

} // namespace lathe
