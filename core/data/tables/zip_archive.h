#pragma once

#include "base/byte_stream.h"

#include <memory>
#include <vector>

namespace lathe {

/// A zip file, read through libzip. Copies, and the streams of its files, share one handle.
class ZipArchive {
public:
    struct Entry {
        std::string name;
        std::uint64_t bytes = 0;
        std::uint64_t packedBytes = 0;
        std::uint64_t index = 0;
    };

    static bool starts(std::string_view head);

    /// `isFile` says that `bytes` is the file at its path, unchanged; any other stream is read into
    /// memory. Throws InputError if the zip is damaged, or expandsTooFar() from `storedBytes`.
    ZipArchive(ByteStream& bytes, bool isFile, std::uint64_t storedBytes);

    const Path& path() const;
    /// The archive's files, without its folders.
    const std::vector<Entry>& entries() const;
    /// The entry of that name, or null.
    const Entry* find(const std::string& name) const;
    /// Streams an entry. The stream's path is the archive's, followed by the entry's name.
    std::unique_ptr<ByteStream> open(const Entry& entry) const;

private:
    struct Handle;
    class EntryStream;

    std::shared_ptr<Handle> m_handle;
};

} // namespace lathe
