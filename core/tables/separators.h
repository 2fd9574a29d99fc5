#pragma once

#include "tables/table_layout.h"

namespace lathe {

/// The first records that are not blank, as one dialect reads them.
struct Sample {
    Dialect dialect;
    std::vector<Record> records;
    std::size_t width = 0; ///< the commonest number of cells
    double agreement = 0;  ///< the share of records with that many
    bool isGuess = false;  ///< another separator fits as well
};

/// With the separator that the hints or a "sep=" line name, else the one that fits best.
Sample sampleTable(RecordReader& reader, const TableHints& hints);

/// Whether the record is a line such as "sep=;".
bool declaresSeparator(const Record& record);

} // namespace lathe
