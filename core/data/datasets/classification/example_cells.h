#pragma once

#include "data/datasets/classification/example_schema.h"

namespace lathe {

/// Dates become days since 2020-01-01, so that a float stays precise for dates near it. This is
/// that day in Unix seconds.
inline constexpr double originOfDates = 18262 * secondsPerDay;

/// Parses a row's cells, one for each input of a schema, into an example's frames.
class CellParser {
public:
    /// A parser for rows that the user types. `schema` must outlive the parser.
    explicit CellParser(const ExampleSchema& schema);
    /// A parser for the rows of `table`, which has the schema's columns at the indices `places`.
    CellParser(const ExampleSchema& schema, const TableReader& table, const TableHints& hints,
               const std::vector<std::optional<std::size_t>>& places);

    /// Adds an example to `set`. With `wholeWindow`, each cell holds a column's values over time.
    /// Throws InputError, naming the column, for a cell that is not what the column takes.
    LabelledExample& add(std::span<const std::string_view> cells, ExampleSet& set,
                         bool wholeWindow = false);
    /// Parses a cell of the time column: a number as it is, and a date or time in seconds.
    double timeOf(std::string_view cell);

    void watch(const Progress& progress) { m_spellings.watch(progress); }
    /// The schema, with the number and date formats found in the cells parsed so far.
    ExampleSchema spelledSchema() const;

    /// The values of a categorical input that the model has no category for.
    struct UnknownValues {
        std::size_t input = 0;
        std::string first;
        std::int64_t count = 0;
        std::int64_t outOf = 0; ///< the number of values that were not missing
    };
    /// The first input in which most values are unknown, far beyond the fraction that was too rare
    /// for a category in training.
    std::optional<UnknownValues> mostlyUnknown() const;
    /// Warnings about the missing, infinite and unknown values parsed so far.
    std::vector<Message> warnings(const MessageArgument& fileName) const;

private:
    /// The parsing state of one input: its current values, its categories and its warning counts.
    struct Channel {
        std::vector<float> values;
        std::unordered_map<std::string, float> categories; ///< category index by categoryKey()
        std::int64_t missing = 0;
        std::int64_t infinite = 0;
        UnknownValues unknown;
    };

    CellParser(const ExampleSchema& schema, SpellingReader spellings, DecimalMark mark);

    void parse(std::size_t input, std::string_view cell, bool wholeWindow);
    float parseCategory(std::size_t input, std::string_view cell);
    std::optional<float> findCategory(std::size_t input, const std::string& name) const;
    float parseScalar(std::size_t input, std::string_view cell);
    float parseMoment(std::size_t input, std::string_view cell);
    const std::string& nameOf(std::size_t input) const;
    Message countsByColumn(std::int64_t Channel::*count) const;

    const ExampleSchema* m_schema;
    SpellingReader m_spellings; ///< for the inputs, and then the time column
    DecimalMark m_mark;         ///< the file's, for categories that are numbers
    std::vector<Channel> m_channels;
};

/// The values of one input as a cell that CellParser reads back. `overTime` says that the cell
/// holds a series or a window.
std::string cellOf(const InputColumn& input, std::span<const float> values, bool overTime);

/// An example as text that CellParser reads back: one cell for each input.
std::vector<std::string> cellsOf(const ExampleSchema& schema, const ExampleSet& set,
                                 const LabelledExample& example);

} // namespace lathe
