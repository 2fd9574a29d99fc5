#pragma once

#include "data/tables/table_layout.h"

namespace lathe {

/// Opens a table's text in the encoding of its byte order mark or data.encoding, else as UTF-8.
/// Reading bytes that cannot be decoded throws InputError, with choices for data.encoding if the
/// file has no mark.
TextFile decodedText(std::unique_ptr<ByteStream> bytes, const TableHints& hints);

} // namespace lathe
