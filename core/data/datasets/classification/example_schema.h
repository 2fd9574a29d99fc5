#pragma once

#include "data/datasets/classification/spelling.h"
#include "data/datasets/classification/windows.h"
#include "data/datasets/column_profile.h"

namespace lathe {

/// The most values of a categorical column that get a one-hot input. Rarer values count as missing.
inline constexpr std::size_t maxCategories = 100;

/// A column that the model reads.
struct InputColumn {
    std::size_t position = 0; ///< its column index in the training file
    ColumnProfile::Kind kind = ColumnProfile::Kind::Number;
    std::vector<std::string> categories; ///< sorted
    double rareFraction = 0;             ///< fraction of training values not in `categories`
    Spelling spelling;                   ///< its format in the training file
};

/// How the training file's columns become examples. All other files are read with the same schema.
struct ExampleSchema {
    std::vector<std::string> columns; ///< every column of the training file
    bool named = false;               ///< whether the training file had a header
    std::vector<InputColumn> inputs;
    std::optional<std::size_t> label; ///< none when the labels have a file of their own
    std::optional<std::size_t> group;
    std::optional<std::size_t> time;
    std::optional<WindowCut> windows;
    Spelling timeSpelling;
    /// Under Version1 a category must be spelled as in training, and infinity is a missing value.
    DataRules rules = DataRules::Current;

    bool hasSeries() const;
    bool hasSequences() const { return windows || hasSeries(); }
    std::vector<std::string> inputNames() const;

    /// For each of `columns`, its index in `table`. Throws InputError naming the needed columns
    /// that the table lacks, and its new columns that are not in `ignored`.
    std::vector<std::optional<std::size_t>>
    findIn(const TableReader& table, const std::vector<ColumnRef>& ignored, bool needsLabel) const;
};

/// A list of columns as one of InputError::choices(), for an option that takes a list.
std::string columnListChoice(const std::vector<ColumnRef>& columns);
std::string columnChoice(const ColumnRef& column);

} // namespace lathe
