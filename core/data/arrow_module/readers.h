#pragma once

#include "data/tables/expansion_limit.h"
#include "data/tables/formats/arrow_readers.h"

#include <arrow/result.h>
#include <arrow/type_fwd.h>

namespace lathe {

std::unique_ptr<Decompressor> makeDecompressor(const std::string& compression, const Path& path);
std::unique_ptr<RowSource> openParquetRows(ByteStream& bytes, bool isFile,
                                           std::uint64_t storedBytes, const TableHints& hints);
std::optional<std::string> readS3Object(const std::string& uri, std::size_t mostBytes);
std::unique_ptr<ParquetEncoder> makeParquetEncoder();

/// An Arrow value as the text of a cell. A null is empty.
std::string arrowCell(const arrow::Array& array, std::int64_t row, DataRules rules);

/// Unwraps an Arrow result, or throws InputError with the file and Arrow's message.
template <typename Value>
Value valueOrRefusal(arrow::Result<Value> result, const Path& path)
{
    if (!result.ok())
        throw unreadable(path, result.status().message());
    return std::move(result).ValueUnsafe();
}

} // namespace lathe
