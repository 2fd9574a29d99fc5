#pragma once

#include "tables/number_cells.h"

#include <cmath>
#include <string>
#include <unordered_map>

namespace lathe {

/// What a column's cells are like, gathered in bounded memory.
class ColumnProfile {
public:
    enum class Kind { Number, Category, Series };

    /// `categorical` says that even its numbers are names.
    ColumnProfile(std::string_view name, DecimalMark mark, bool categorical = false);

    void add(std::string_view cell);

    /// What most of its cells are. A column of yes and no is a Number.
    Kind kind() const;
    /// Whether it has numbers and text, and was taken for categories since it has few values.
    bool isMixed() const;
    bool isConstant() const;
    /// Whether it counts the rows, or gives nearly each row a name or a number of its own.
    bool isIdLike() const;
    /// The warning for a column that is one of those two.
    std::string uselessness(const std::string& name, const std::string& fileName) const;

    std::size_t distinctTexts() const { return m_counts.size(); }
    /// The commonest plainLabel()s, sorted. A missing value is not among them.
    std::vector<std::string> categories(std::size_t most) const;

private:
    void count(std::string_view cell);
    void countUnit(std::string_view cell);

    DecimalMark m_mark;
    bool m_categorical;
    bool m_namedLikeId;
    std::int64_t m_missing = 0;
    std::int64_t m_numbers = 0;
    std::int64_t m_integers = 0;
    std::int64_t m_series = 0;
    std::int64_t m_texts = 0;
    std::int64_t m_flags = 0;    ///< among the texts
    std::int64_t m_withUnit = 0; ///< texts such as "12 kg", with the unit of the first such
    std::string m_unit;
    double m_least = HUGE_VAL;
    double m_most = -HUGE_VAL;
    double m_sum = 0;
    std::unordered_map<std::string, std::int64_t> m_counts;
    std::int64_t m_countedWithRoom = 0; ///< cells that came while m_counts took new ones
};

} // namespace lathe
