#pragma once

#include "base/byte_stream.h"

#include <memory>
#include <optional>

#include <string>
#include <string_view>

namespace lathe {

/// The ways in which text files are commonly saved.
enum class Encoding { Utf8, Utf16Little, Utf16Big, Windows1252 };

std::string_view encodingName(Encoding encoding);

/// Of the UTF-8 byte order mark that the text starts with, or 0.
inline std::size_t markLength(std::string_view text)
{
    return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

/// How many bytes at the start of `bytes` are whole, valid UTF-8.
std::size_t validUtf8Length(std::string_view bytes);

/// Reads a text file of any size as UTF-8, a block at a time, without its byte order mark.
class TextFile {
public:
    /// A mark or zero bytes mean UTF-16; otherwise the whole file is scanned, and it is UTF-8 if
    /// it is valid, else Windows-1252. A file that mixes those two, or is not text, is refused.
    explicit TextFile(std::unique_ptr<ByteStream> bytes, std::optional<Encoding> known = {});

    const Path& path() const { return m_bytes->path(); }
    Encoding encoding() const { return m_encoding; }
    /// The next block of whole characters; empty at the end.
    std::string read();
    void rewind();

private:
    std::unique_ptr<ByteStream> m_bytes;
    Encoding m_encoding = Encoding::Utf8;
    std::size_t m_markBytes = 0;
    std::uint64_t m_offset = 0;
    std::string m_unread; ///< the bytes from m_offset on that have left the stream
};

/// The whole of a small text file as UTF-8.
std::string readTextFile(const Path& path);

} // namespace lathe
