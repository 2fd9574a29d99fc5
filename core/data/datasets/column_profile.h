#pragma once

#include "base/data_rules.h"
#include "base/message.h"
#include "data/datasets/column_names.h"
#include "data/tables/cells/number_cells.h"

#include <array>
#include <cmath>
#include <string>
#include <unordered_map>

namespace lathe {

/// Statistics of a column's cells, gathered in bounded memory, for detecting its type and role.
class ColumnProfile {
public:
    enum class Kind { Number, Category, Series, Date, Clock };

    /// With `categorical`, even the column's numbers count as category names.
    ColumnProfile(std::string_view name, DecimalMark mark, bool categorical = false,
                  DataRules rules = DataRules::Current);

    void add(std::string_view cell);

    NameHint nameHint() const { return m_nameHint; }
    bool isNamedLikeKey() const
    {
        return m_nameHint == NameHint::Key || m_nameHint == NameHint::Entity;
    }
    /// The type of most of the column's cells. A column of yes and no is a Number.
    Kind kind() const;
    /// Whether the column has text among numbers or times, and too much of it to be typos.
    bool isMixed() const;
    /// Whether a few words occur among many different numbers, so that the column may be either
    /// categories or measurements with words for missing values.
    bool mayBeMeasurements() const;
    bool isConstant() const;
    /// Whether the column holds sentences that rarely repeat.
    bool isFreeText() const;
    /// Whether the column has a few repeated values, which are names or integers.
    bool looksLikeClasses() const;
    /// Whether the column is empty, holds series, or has too many different values to be classes.
    bool cannotBeClasses() const;

    bool hasOnlyIntegers() const { return m_integers > 0 && m_integers == filledCells(); }
    /// Whether at least 90% of the values are distinct. For numbers, this is known only when the
    /// column is named like a key.
    bool isDistinct() const;
    /// The mean number of rows per distinct value. It has the same limit as isDistinct().
    double rowsPerValue() const;
    /// Whether the column has each integer of a range once, in any order.
    bool isConsecutive() const;
    /// Whether the values rise down the file, or fall, with few exceptions.
    bool followsFileOrder() const;
    /// Whether each value is the one above it plus the same step.
    bool hasEvenSteps() const { return m_trends[0].even; }
    double least() const { return m_least; }

    /// Whether the column numbers the rows, or gives nearly every row its own name or number.
    bool isIdLike() const;
    /// The warning for a column that is constant or like an id.
    Message uselessColumnWarning(const std::string& name, const std::string& fileName) const;

    /// The number of cells that are not missing.
    std::int64_t filledCells() const { return m_numbers + m_times + m_texts + m_series; }
    bool hasMissingCells() const { return m_missing > 0; }
    std::size_t distinctTexts() const { return m_counts.size(); }
    /// The `most` most frequent values as plainLabel()s, sorted, each as first spelled. Missing
    /// values are not included.
    std::vector<std::string> categories(std::size_t most) const;
    /// The fraction of filled cells whose value is not in categories(most).
    double fractionOutside(std::size_t most) const;

private:
    /// Tracks the differences between consecutive values of a column.
    struct Trend {
        std::int64_t rises = 0;
        std::int64_t falls = 0;
        double last = NAN;
        double step = NAN;
        bool even = true;

        void add(double value);
    };
    struct Tally {
        std::int64_t rows = 0;
        std::string name;
    };

    void addNumber(std::string_view cell, double value);
    void addText(std::string_view cell);
    void count(std::string_view cell, bool isText);
    void countUnit(std::string_view cell);
    std::vector<const Tally*> commonest(std::size_t most) const;

    DecimalMark m_mark;
    bool m_categorical;
    DataRules m_rules;
    NameHint m_nameHint;
    std::int64_t m_missing = 0;
    std::int64_t m_numbers = 0;
    std::int64_t m_integers = 0;
    std::int64_t m_times = 0;
    std::int64_t m_dates = 0; ///< how many of m_times have a date
    std::int64_t m_series = 0;
    std::int64_t m_texts = 0;
    std::int64_t m_words = 0;    ///< words in all text cells
    std::int64_t m_flags = 0;    ///< how many of m_texts are flags, such as yes or no
    std::int64_t m_withUnit = 0; ///< texts such as "12 kg", with the unit of the first such
    std::string m_unit;
    double m_least = HUGE_VAL;
    double m_most = -HUGE_VAL;
    double m_sum = 0;
    std::array<Trend, 2> m_trends; ///< the second is of dates read with the month first
    std::unordered_map<std::string, Tally> m_counts; ///< by categoryKey()
    std::int64_t m_countedWithRoom = 0;              ///< cells counted before m_counts was full
    std::size_t m_distinctValues = 0;                ///< the numbers and times in m_counts
};

/// The fewest rows needed to tell from a column's values that it is an id.
inline constexpr std::int64_t minRowsToDetectIds = 20;

} // namespace lathe
