#pragma once

#include "data/tables/cells/number_cells.h"

#include <string>
#include <vector>

namespace lathe {

/// The canonical text of a class or category, however it was saved: "1.0" and "+1" become "1".
std::string plainLabel(std::string_view cell, DecimalMark mark);

/// The classes that a model tells apart.
class Classes {
public:
    Classes() = default;
    /// Takes the names in their given order, as a saved model stores them.
    explicit Classes(std::vector<std::string> names) : m_names(std::move(names)) {}
    /// Builds the classes from a training file's plainLabel()s. Numbers sort by value, and no
    /// before yes.
    static Classes fromLabels(std::vector<std::string> labels);

    const std::vector<std::string>& names() const { return m_names; }
    std::size_t size() const { return m_names.size(); }

    /// The index of a label's class. If the classes are yes and no, any spelling of those matches.
    std::optional<std::int32_t> find(const std::string& label) const;

private:
    std::vector<std::string> m_names;
};

inline constexpr std::size_t maxClasses = 1000;

} // namespace lathe
