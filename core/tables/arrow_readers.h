#pragma once

#include "tables/row_source.h"

namespace lathe {

/// The readers that are built on Arrow. They throw InputError for a cut or damaged file.
struct ArrowReaders {
    std::unique_ptr<ByteStream> (*openGzip)(const Path& path);
    std::unique_ptr<RowSource> (*openParquet)(ByteStream& bytes, bool gzipped,
                                              const std::string& onlyColumn);
    /// Nothing when there is no such object. It may hold `mostBytes`.
    std::optional<std::string> (*readS3)(const std::string& uri, std::size_t mostBytes);
};

/// Loads lathe-arrow.so, beside the program, when it is first called.
const ArrowReaders& arrowReaders();

} // namespace lathe
