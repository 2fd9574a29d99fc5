#pragma once

#include <string>
#include <vector>

namespace lathe {

/// A record as the model reads it, such as "name: A | city: B". An empty value is left out with its
/// field, so that two missing values never look like a match. With no fields, the one value is the
/// text as it is.
std::string recordText(const std::vector<std::string>& fields,
                       const std::vector<std::string>& values);

/// Adds one field to the end of a recordText().
void appendField(std::string& text, std::string_view field, std::string_view cell);

/// One field of a record's text. Concatenating the parts gives that text back.
struct RecordPart {
    std::size_t field = 0;  ///< an index into the fields
    std::string_view name;  ///< such as " | city:"; empty for text that no field's name precedes
    std::string_view value; ///< such as " Leeds"
};

/// Splits a recordText() into its fields. The exported script, scripts/pairs.py, does the same.
std::vector<RecordPart> splitRecord(std::string_view text, const std::vector<std::string>& fields);

/// A column's name taken apart: "name_a" is the field "name" on the left.
struct SidedName {
    enum class Side { None, Left, Right };

    std::string field;
    Side side = Side::None;
};

/// The number of conventions that mark a side: left and right, a and b, 1 and 2, and so on. The
/// last two, x and y and then 1 and 2, often mean something else.
inline constexpr std::size_t sideConventions = 6;

SidedName parseSidedName(const std::string& column, std::size_t convention);
/// Parses a column's name by the first side convention that fits.
SidedName parseSidedName(const std::string& column);

} // namespace lathe
