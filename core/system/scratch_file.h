#pragma once

#include "base/files.h"

#include <optional>

namespace lathe {

/// Byte strings that are appended once and read at random. The first 16 MB stay in memory. More go
/// to a file without a name in TMPDIR or /var/tmp, which ends with the process however that ends.
class ScratchFile {
public:
    /// Stores the bytes, and returns the offset by which read() finds them.
    std::uint64_t append(std::string_view bytes);
    /// Thread-safe.
    std::string read(std::uint64_t offset) const;

private:
    void spill();

    std::optional<File> m_file;
    std::uint64_t m_spilled = 0; ///< the bytes in m_file
    std::string m_buffer;        ///< those after them
};

} // namespace lathe
