#pragma once

#include "base/files.h"

#include <optional>
#include <vector>

namespace lathe {

inline constexpr std::size_t maxLineBytes = 100'000'000;

/// Reads a file's bytes or lines in order. A returned view is valid until the next call.
class FileCursor {
public:
    explicit FileCursor(const Path& path, std::uint64_t position = 0);

    const Path& path() const { return m_file.path(); }
    std::uint64_t position() const { return m_bufferStart + m_at; }

    /// The next `count` bytes, or fewer at the end of the file.
    std::string_view bytes(std::size_t count);
    /// The next line without its LF or CRLF, or nothing at the end of the file.
    std::optional<std::string_view> line();

private:
    bool readMore();

    File m_file;
    std::string m_buffer;
    std::uint64_t m_bufferStart;
    std::size_t m_at = 0;
};

/// Removes the first line from `text`, and returns it without its LF or CRLF.
std::string_view takeLine(std::string_view& text);

/// A shard of a file: the lines that start within the byte range [begin, end).
struct LineRange {
    Path file;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    /// Returns the byte offset of the range's first line, and the bytes of all its lines.
    std::pair<std::uint64_t, std::string> read() const;
};

/// Divides a file into nearly equal ranges of at most `bytes`. An empty file gets one range.
std::vector<LineRange> lineRanges(const Path& file, std::uint64_t bytes);

} // namespace lathe
