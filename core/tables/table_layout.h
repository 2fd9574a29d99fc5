#pragma once

#include "tables/record_reader.h"

#include <optional>

namespace lathe {

/// What the user says about a table; whatever is left open is detected.
struct TableHints {
    char separator = 0;
    std::optional<bool> header;
    std::vector<std::string> knownColumns; ///< a first row that holds one of these is a header
};

/// How a table is read.
struct TableLayout {
    Dialect dialect;
    Encoding encoding = Encoding::Utf8;
    bool header = false;
    bool headerIsGuess = false;       ///< the first row could just as well be the other thing
    std::int64_t firstLine = 1;       ///< of the header or the first row, behind any titles
    std::vector<std::string> columns; ///< positions from "0" when there is no header

    /// Such as "comma-separated, UTF-8, header on line 1".
    std::string describe() const;
};

/// Looks at the first rows. Throws InputError when there are none.
TableLayout detectLayout(RecordReader& reader, const Path& path, const TableHints& hints);

} // namespace lathe
