#include "base/encoding.h"

#include "base/error.h"
#include "base/size_limit.h"

#include <algorithm>
#include <cerrno>
#include <iconv.h>
#include <memory>

namespace lathe {
namespace {

constexpr std::size_t textBlockBytes = 1 << 18;

/// The length of the UTF-8 character that starts `bytes`, or 0 when there is none.
std::size_t characterLength(std::string_view bytes)
{
    const auto first = static_cast<unsigned char>(bytes[0]);
    if (first < 0x80)
        return 1;
    const std::size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (first < 0xC2 || first > 0xF4 || bytes.size() < length)
        return 0;
    char32_t code = first & (0xFFU >> (length + 1));
    for (std::size_t i = 1; i < length; ++i) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const char32_t least = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
    return code >= least && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

Encoding scanEightBit(ByteStream& file, bool marked)
{
    std::int64_t line = 1;
    std::int64_t firstBadLine = 0;
    std::int64_t wide = 0;
    std::int64_t bad = 0;
    for (std::string block; !(block += file.read(textBlockBytes - block.size())).empty();) {
        // The last three bytes of a full block may start a character that the next one ends.
        const std::size_t end = block.size() - (block.size() == textBlockBytes ? 3 : 0);
        std::size_t at = 0;
        while (at < end) {
            if (block[at] == '\0')
                throw InputError(file.path().string() + ", line " + std::to_string(line) +
                                 ": a zero byte, so this is not a text file.");
            line += block[at] == '\n' ? 1 : 0;
            const std::size_t length = characterLength(std::string_view(block).substr(at));
            wide += length > 1 ? 1 : 0;
            if (length == 0 && bad++ == 0)
                firstBadLine = line;
            at += std::max<std::size_t>(length, 1);
        }
        block.erase(0, at);
    }
    if (bad == 0)
        return Encoding::Utf8;
    // Western text forms a valid sequence by chance far less often than once in fifty accents.
    if (!marked && wide * 50 <= bad)
        return Encoding::Windows1252;
    throw InputError(file.path().string() + ", line " + std::to_string(firstBadLine) +
                     ": bytes that are not UTF-8, in a file that is not Windows-1252 either. "
                     "Save it as UTF-8.");
}

} // namespace

std::string_view encodingName(Encoding encoding)
{
    constexpr std::string_view names[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1252"};
    return names[static_cast<int>(encoding)];
}

std::size_t validUtf8Length(std::string_view bytes)
{
    std::size_t at = 0;
    while (at < bytes.size()) {
        const std::size_t length = (bytes[at] & 0x80) == 0 ? 1 : characterLength(bytes.substr(at));
        if (length == 0)
            break;
        at += length;
    }
    return at;
}

TextFile::TextFile(std::unique_ptr<ByteStream> bytes, std::optional<Encoding> known)
    : m_bytes(std::move(bytes))
{
    m_bytes->rewind();
    const std::string head = m_bytes->read(1024);
    std::size_t zeros[2] = {0, 0};
    for (std::size_t i = 0; i < head.size(); ++i)
        zeros[i % 2] += head[i] == '\0' ? 1 : 0;

    if (markLength(head) > 0)
        m_markBytes = 3;
    else if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF"))
        m_markBytes = 2;
    rewind();

    if (known)
        m_encoding = *known;
    else if (m_markBytes == 2)
        m_encoding = head[0] == '\xFF' ? Encoding::Utf16Little : Encoding::Utf16Big;
    else if (std::max(zeros[0], zeros[1]) > head.size() / 4 &&
             std::min(zeros[0], zeros[1]) <= head.size() / 64)
        m_encoding = zeros[1] > zeros[0] ? Encoding::Utf16Little : Encoding::Utf16Big;
    else
        m_encoding = scanEightBit(*m_bytes, m_markBytes > 0);
    rewind();
}

void TextFile::rewind()
{
    m_bytes->rewind();
    m_offset = m_bytes->read(m_markBytes).size();
    m_unread.clear();
}

std::string TextFile::read()
{
    std::string block = m_unread + m_bytes->read(textBlockBytes);
    if (block.empty())
        return block;
    std::string text;
    std::size_t used = 0;
    if (m_encoding == Encoding::Utf8) {
        used = validUtf8Length(block);
        text = block.substr(0, used);
    } else {
        const std::string name(encodingName(m_encoding));
        iconv_t handle = iconv_open("UTF-8", name.c_str());
        if (reinterpret_cast<std::intptr_t>(handle) == -1)
            throw systemError("Cannot convert from", name);
        const std::unique_ptr<void, int (*)(iconv_t)> converter(handle, iconv_close);
        text.resize(block.size() * 3);
        char* in = block.data();
        char* out = text.data();
        std::size_t inLeft = block.size();
        std::size_t outLeft = text.size();
        // It stops before a cut or invalid character, which the next call meets first.
        iconv(converter.get(), &in, &inLeft, &out, &outLeft);
        used = block.size() - inLeft;
        text.resize(text.size() - outLeft);
    }
    if (used == 0)
        throw InputError(path().string() + ", byte " + std::to_string(m_offset) + ": not valid " +
                         std::string(encodingName(m_encoding)) + ". Save the file as UTF-8.");
    m_offset += used;
    m_unread = block.substr(used);
    return text;
}

std::string readTextFile(const Path& path)
{
    requireSmallFile(path);
    TextFile file(std::make_unique<FileStream>(path));
    std::string text;
    for (std::string block; !(block = file.read()).empty();)
        text += block;
    return text;
}

} // namespace lathe
