#pragma once

#include "base/byte_stream.h"

#include <vector>

namespace lathe {

/// What a .npy file says about its array.
struct NpyHeader {
    char kind = 'f'; ///< NumPy's letter: f, i, u, b, U or S
    std::size_t itemBytes = 0;
    bool bigEndian = false;
    bool columnMajor = false;
    std::vector<std::size_t> shape; ///< rows; rows and columns; or rows, channels and time
    std::size_t rowItems = 1;

    /// Reads the header and leaves the stream at the first item. Throws InputError for an array
    /// that cannot be read as a table.
    static NpyHeader read(ByteStream& bytes);

    /// Adds one item, of itemBytes bytes, to `text`.
    void writeItem(const char* item, std::string& text) const;
};

} // namespace lathe
