#pragma once

#include "base/byte_stream.h"
#include "base/error.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace lathe {

/// The length of the UTF-8 byte order mark that starts `text`, or 0 if it has none.
inline std::size_t markLength(std::string_view text)
{
    return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

/// The encoding that a byte order mark at the start of `bytes` names, or "".
std::string_view markedEncoding(std::string_view bytes);

/// Whether `name` is an encoding that iconv can decode.
bool isEncoding(const std::string& name);

/// How many bytes at the start of `bytes` are whole, valid UTF-8.
std::size_t validUtf8Length(std::string_view bytes);

/// How a TextFile turns bytes into text.
struct Decoding {
    std::string encoding;     ///< for iconv; "" is what a byte order mark says, else UTF-8
    bool allowsZeros = false; ///< otherwise a zero byte is refused, as no text file has one
    /// Makes the error for bytes that cannot be decoded, from "<path>, line <n>: <cause>".
    std::function<InputError(const Message& fault)> refusal;
};

/// Reads text of any size as UTF-8, a block at a time, without its byte order mark.
class TextFile {
public:
    /// The stream `bytes` must be positioned at its start.
    explicit TextFile(std::unique_ptr<ByteStream> bytes, Decoding decoding = {});

    const Path& path() const { return m_bytes->path(); }
    Message origin() const { return m_bytes->origin(); }
    const std::string& encoding() const { return m_decoding.encoding; }
    /// The next block of whole characters; empty at the end. Throws InputError, with the line, once
    /// all that precedes undecodable bytes has been read.
    std::string read();
    void rewind();

private:
    std::string decodeUnread(bool atEnd);
    void countLines(std::string_view text);
    InputError refusal(const Message& cause);

    std::unique_ptr<ByteStream> m_bytes;
    Decoding m_decoding;
    std::shared_ptr<void> m_converter; ///< the iconv handle; null for UTF-8
    std::size_t m_markBytes = 0;
    std::string m_unread; ///< bytes that have left the stream and are not decoded yet
    std::int64_t m_line = 1;
    bool m_afterReturn = false;
    bool m_metZero = false;
};

/// The whole of a small text file as UTF-8.
std::string readTextFile(const Path& path);

} // namespace lathe
