#pragma once

#include "base/byte_stream.h"

#include <memory>
#include <span>

namespace lathe {

/// Unpacks one stream of a compressed file, a piece at a time.
class Decompressor {
public:
    struct Step {
        std::size_t read = 0;
        std::size_t written = 0;
        bool ended = false;
    };

    virtual ~Decompressor() = default;

    /// Throws InputError for damaged input.
    virtual Step unpack(std::string_view input, std::span<char> output) = 0;
    /// Prepares for the next stream of the same file.
    virtual void reset() = 0;
};

/// The compression that a file's first bytes show: "gzip", "bz2", "xz", "zstd", "lz4" or "".
std::string compressionOf(std::string_view head);

/// Decompresses all streams of a compressed file, one after the other. Throws InputError when the
/// content expandsTooFar() from `storedBytes`, the file's size on disk.
std::unique_ptr<ByteStream> decompressed(std::unique_ptr<ByteStream> packed,
                                         const std::string& compression, std::uint64_t storedBytes);

} // namespace lathe
