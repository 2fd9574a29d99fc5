#pragma once

#include "data/tables/compression.h"
#include "data/tables/row_source.h"

namespace lathe {

/// The readers that are built on Arrow. They throw InputError for a cut or damaged file.
struct ArrowReaders {
    /// A decompressor for any result of compressionOf() but xz.
    std::unique_ptr<Decompressor> (*makeDecompressor)(const std::string& compression,
                                                      const Path& path);
    /// `isFile` says that `bytes` is the file at its path, unchanged; any other stream is read into
    /// memory.
    std::unique_ptr<RowSource> (*openParquet)(ByteStream& bytes, bool isFile,
                                              std::uint64_t storedBytes, const TableHints& hints);
    /// Downloads an S3 object; nullopt if it does not exist. Refuses one larger than `mostBytes`.
    std::optional<std::string> (*readS3)(const std::string& uri, std::size_t mostBytes);
};

/// The Arrow readers. The first call loads lathe-arrow.so from the program's folder.
const ArrowReaders& arrowReaders();

} // namespace lathe
