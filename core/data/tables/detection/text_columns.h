#pragma once

#include "base/json.h"
#include "data/tables/table_reader.h"

namespace lathe {

/// What a column holds, as far as a job that reads sentences needs to know.
enum class ColumnContent {
    Text,
    OneWord, ///< one ASCII word in each cell, beside a column of sentences: perhaps ids
    Codes,   ///< such as e1200, UUIDs and URLs
    Labels,  ///< a few values that repeat, or a name such as "category"
    Values   ///< numbers, dates, flags, or nothing
};

/// How many rows of a table contentsOf() should see.
inline constexpr std::size_t contentSampleRows = 1000;
/// A column holds labels when another has this many times as many different values.
inline constexpr std::size_t labelRepeatFactor = 10;

/// Classifies each column of the sample.
std::vector<ColumnContent> contentsOf(const TablePreview& sample);

/// Whether a cell is like those of a column of Codes.
bool isCode(std::string_view cell);

/// A column as a job file names it: by name where that is unambiguous, else by position.
Json columnAsOption(const TableReader& table, std::size_t column);

} // namespace lathe
