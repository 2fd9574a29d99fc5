#pragma once

#include "tables/arrow_readers.h"

#include <arrow/result.h>

namespace lathe {

std::unique_ptr<ByteStream> openGzip(const Path& path);
std::unique_ptr<RowSource> openParquetRows(ByteStream& bytes, bool gzipped,
                                           const std::string& onlyColumn);
std::optional<std::string> readS3Object(const std::string& uri, std::size_t mostBytes);

inline InputError unreadable(const Path& path, const std::string& cause)
{
    return InputError(path.string() + " is cut short or damaged: " + cause +
                      (cause.ends_with('.') ? "" : "."));
}

/// Throws InputError, with the file and Arrow's cause, in place of a failure.
template <typename Value>
Value valueOrRefusal(arrow::Result<Value> result, const Path& path)
{
    if (!result.ok())
        throw unreadable(path, result.status().message());
    return std::move(result).ValueUnsafe();
}

} // namespace lathe
