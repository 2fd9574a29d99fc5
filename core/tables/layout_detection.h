#pragma once

#include "tables/table_layout.h"

namespace lathe {

/// Looks at the first rows of delimited text. Throws InputError when there are none.
TableLayout detectLayout(RecordReader& reader, const TableHints& hints);

} // namespace lathe
