#pragma once

#include "linkage/records/compared_records.h"

namespace lathe {

/// How two values of a column compare, in two bytes.
struct Comparison {
    static constexpr std::uint8_t equal = 101;
    static constexpr std::uint8_t unknown = 102;
    /// How the words with digits compare, such as model numbers, versions and house numbers.
    enum Codes : std::uint8_t { Differ, Overlap, OneHasNone, OneHasMore, Same, NoCodes };

    std::uint8_t similarity = unknown; ///< in percent, or `equal`, or `unknown` for a missing value
    Codes codes = NoCodes;             ///< only for Text
};

Comparison compareValues(const ComparedColumn& column, std::uint32_t one, std::uint32_t other);

/// The fewest insertions, deletions, substitutions and swaps of neighbours that turn one text into
/// the other (the optimal string alignment distance). `one` has at most 64 bytes.
int editDistance(std::string_view one, std::string_view other);

} // namespace lathe
