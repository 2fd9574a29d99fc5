#pragma once

#include "base/encoding.h"
#include "base/size_limit.h"

namespace lathe {

/// The lines of a text, whether LF, CRLF or CR ends them. Byte order marks are dropped, also at the
/// start of a later line, where files were joined.
class LineReader {
public:
    explicit LineReader(const Path& path);
    /// Reads standard input, giving each line as soon as it arrives. It flushes std::cout before it
    /// waits.
    static LineReader ofStandardInput(std::uint64_t mostLineBytes = maxWholeFileBytes);

    /// Reads the next line, or returns false at the end. Throws InputError, with the line number,
    /// for bytes that cannot be decoded.
    bool next(std::string& line);
    /// True only if next() can give a line without waiting for more input.
    bool hasBufferedLine() const;
    /// The number of the line that next() gave last, from 1.
    std::int64_t number() const { return m_number; }

private:
    explicit LineReader(TextFile file) : m_file(std::move(file)) {}

    TextFile m_file;
    std::uint64_t m_mostLineBytes = maxWholeFileBytes;
    std::string m_block;
    std::size_t m_at = 0;
    std::int64_t m_number = 0;
    bool m_afterReturn = false;
};

} // namespace lathe
