#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace lathe {

/// The decimal separator of a table's numbers. The other mark then groups thousands.
enum class DecimalMark {
    Unseen, ///< the first rows show none, so only numbers that cannot be misread are taken
    Point,
    Comma
};

/// Parses a number, also as a spreadsheet shows it: "1,234.5", "1 234,5", "$12", "(3.5)", and "40%"
/// for 0.4.
std::optional<double> parseCellNumber(std::string_view cell, DecimalMark mark);
/// Whether a cell is a number with a decimal point or with a decimal comma.
bool isNumber(std::string_view cell);

/// Whether the cell is a list in brackets that starts like one of numbers.
bool isSeries(std::string_view cell);
/// Parses "[1, 2.5, ?]" or "1 2.5 NA" into `values`, with NaN for a missing value. Returns the
/// first item that is not a number, or "" on success.
std::string_view parseSeries(std::string_view cell, std::vector<float>& values);

} // namespace lathe
