#pragma once

#include "data/tables/compression.h"
#include "data/tables/row_source.h"

#include <variant>

namespace lathe {

/// Turns rows into the bytes of a Parquet file, one row group at a time.
class ParquetEncoder {
public:
    struct Column {
        std::string name;
        std::variant<std::vector<std::string_view>, std::vector<std::optional<double>>,
                     std::vector<std::optional<std::int64_t>>>
            values;
    };

    virtual ~ParquetEncoder() = default;
    /// The file's next bytes. Every call has columns of the same names and types.
    virtual std::string encode(const std::vector<Column>& columns) = 0;
    /// The file's last bytes, after at least one encode().
    virtual std::string finish() = 0;
};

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
    std::unique_ptr<ParquetEncoder> (*makeParquetEncoder)();
};

/// The Arrow readers. The first call loads lathe-arrow.so from the program's folder.
const ArrowReaders& arrowReaders();

} // namespace lathe
