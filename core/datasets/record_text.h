#pragma once

#include <string>
#include <vector>

namespace lathe {

/// "name: A | city: B". An empty value is left out with its field, so that two missing values
/// never look like a match. With no fields, the one value is the text as it is.
std::string recordText(const std::vector<std::string>& fields,
                       const std::vector<std::string>& values);

/// A column's name taken apart: "name_a" is the field "name" on the left.
struct SidedName {
    enum class Side { None, Left, Right };

    std::string field;
    Side side = Side::None;
};

SidedName parseSidedName(const std::string& column);

} // namespace lathe
