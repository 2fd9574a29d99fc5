#pragma once

#include "data/tables/row_source.h"
#include "data/tables/table_parts.h"

namespace lathe {

using PartOpener = std::function<std::unique_ptr<RowSource>(const TablePart&, const TableHints&)>;

/// Reads the files of a folder or zip as one table, with the first part's columns and the Hive
/// partition columns. Only one part is open at a time.
std::unique_ptr<RowSource> openPartRows(const Path& container, std::vector<TablePart> parts,
                                        const TableHints& hints, PartOpener open);

} // namespace lathe
