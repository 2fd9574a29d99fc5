#pragma once

#include "data/tables/table_layout.h"

namespace lathe {

/// The first records that are not blank, as one dialect reads them.
struct Sample {
    Dialect dialect;
    std::vector<Record> records;
    std::size_t width = 0;     ///< the commonest number of cells
    double agreement = 0;      ///< the fraction of records with `width` cells
    std::optional<char> rival; ///< another separator that fits as well
};

/// Decides how many of a table's first records make a sample.
class SampleBudget {
public:
    void spend(const Record& record);
    bool isLeft() const;

private:
    std::size_t m_records = 0;
    std::size_t m_cells = 0;
    std::size_t m_bytes = 0;
};

/// Samples a table with the separator that the hints or a "sep=" line name, else with the one that
/// fits best.
Sample sampleTable(RecordReader& reader, const TableHints& hints);

/// Whether the record is a line such as "sep=;".
bool declaresSeparator(const Record& record);

} // namespace lathe
