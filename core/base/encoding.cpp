#include "base/encoding.h"

#include "base/size_limit.h"
#include "base/strings.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <iconv.h>

namespace lathe {
namespace {

constexpr std::size_t textBlockBytes = 1 << 18;
constexpr std::size_t longestCharacter = 16; // in any encoding, with an escape sequence before it

using ByteOrderMark = std::pair<std::string_view, std::string_view>;
// UTF-32LE's mark starts with UTF-16LE's, so it comes first.
constexpr std::array<ByteOrderMark, 5> byteOrderMarks{{{"\xEF\xBB\xBF", "UTF-8"},
                                                       {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                                                       {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
                                                       {"\xFF\xFE", "UTF-16LE"},
                                                       {"\xFE\xFF", "UTF-16BE"}}};

ByteOrderMark markAtStartOf(std::string_view bytes)
{
    const auto* found = std::ranges::find_if(
        byteOrderMarks, [&](const ByteOrderMark& mark) { return bytes.starts_with(mark.first); });
    return found == byteOrderMarks.end() ? ByteOrderMark() : *found;
}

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

/// An iconv handle that decodes `name` to UTF-8. Null for an unknown name, and for one such as
/// "UTF-8//IGNORE", which would drop bytes.
std::shared_ptr<void> openConverter(const std::string& name)
{
    if (name.empty() || name.find("//") != std::string::npos)
        return nullptr;
    iconv_t handle = iconv_open("UTF-8", name.c_str());
    if (reinterpret_cast<std::intptr_t>(handle) == -1)
        return nullptr;
    return {handle, iconv_close};
}

} // namespace

std::string_view markedEncoding(std::string_view bytes)
{
    return markAtStartOf(bytes).second;
}

bool isEncoding(const std::string& name)
{
    return openConverter(name) != nullptr;
}

std::size_t validUtf8Length(std::string_view bytes)
{
    std::size_t at = 0;
    while (at < bytes.size()) {
        if (std::uint64_t eight = 0; bytes.size() - at >= sizeof eight) {
            std::memcpy(&eight, bytes.data() + at, sizeof eight);
            if ((eight & 0x8080808080808080U) == 0) {
                at += sizeof eight;
                continue;
            }
        }
        const std::size_t length = characterLength(bytes.substr(at));
        if (length == 0)
            break;
        at += length;
    }
    return at;
}

TextFile::TextFile(std::unique_ptr<ByteStream> bytes, Decoding decoding)
    : m_bytes(std::move(bytes)), m_decoding(std::move(decoding))
{
    // A pipe may have no more to give yet, so no byte is awaited that cannot be part of a mark.
    const auto mayGrowIntoMark = [&](const ByteOrderMark& mark) {
        return mark.first.size() > m_unread.size() && mark.first.starts_with(m_unread);
    };
    for (std::string byte; std::ranges::any_of(byteOrderMarks, mayGrowIntoMark) &&
                           !(byte = m_bytes->read(1)).empty();)
        m_unread += byte;
    const auto [mark, marked] = markAtStartOf(m_unread);
    m_markBytes = mark.size();
    m_unread.erase(0, m_markBytes);

    std::string& name = m_decoding.encoding;
    if (name.empty())
        name = marked;
    if (name.empty() || lowered(name) == "utf-8")
        name = "UTF-8";
    else if (!(m_converter = openConverter(name)))
        throw InputError(msg("iconv knows no encoding called %1.", inQuotes(name)));
}

void TextFile::rewind()
{
    m_bytes->rewind();
    m_bytes->read(m_markBytes);
    m_unread.clear();
    m_line = 1;
    m_afterReturn = m_metZero = false;
    if (m_converter)
        iconv(m_converter.get(), nullptr, nullptr, nullptr, nullptr);
}

std::string TextFile::read()
{
    while (!m_metZero) {
        std::string block = m_bytes->read(textBlockBytes);
        const bool atEnd = block.empty();
        m_unread = m_unread.empty() ? std::move(block) : m_unread + block;
        const std::size_t undecoded = m_unread.size();
        std::string text = decodeUnread(atEnd);
        if (const std::size_t zero = m_decoding.allowsZeros ? text.npos : text.find('\0');
            zero != text.npos) {
            text.resize(zero);
            m_metZero = true;
        }
        countLines(text);
        if (!text.empty() || undecoded == 0)
            return text;
        if (m_unread.size() == undecoded && (atEnd || undecoded > longestCharacter))
            throw refusal(msg("bytes that are not %1", encoding()));
    }
    throw refusal(msg("a zero byte, so this is not a text file in %1", encoding()));
}

/// Decodes m_unread up to the first incomplete or invalid character, which stays in m_unread.
std::string TextFile::decodeUnread(bool atEnd)
{
    std::string text;
    if (!m_converter) {
        const std::size_t valid = validUtf8Length(m_unread);
        text = std::exchange(m_unread, m_unread.substr(valid));
        text.resize(valid);
        return text;
    }
    text.resize(4 * (m_unread.size() + longestCharacter));
    char* in = m_unread.data();
    char* out = text.data();
    std::size_t inLeft = m_unread.size();
    std::size_t outLeft = text.size();
    iconv(m_converter.get(), &in, &inLeft, &out, &outLeft);
    if (atEnd && inLeft == 0) // some decoders hold a letter back, in case an accent follows it
        iconv(m_converter.get(), nullptr, nullptr, &out, &outLeft);
    m_unread.erase(0, m_unread.size() - inLeft);
    text.resize(text.size() - outLeft);
    return text;
}

void TextFile::countLines(std::string_view text)
{
    for (auto at = text.find('\r'); at != text.npos; at = text.find('\r', at + 1))
        ++m_line;
    for (auto at = text.find('\n'); at != text.npos; at = text.find('\n', at + 1))
        m_line += (at == 0 ? m_afterReturn : text[at - 1] == '\r') ? 0 : 1;
    m_afterReturn = text.empty() ? m_afterReturn : text.back() == '\r';
}

InputError TextFile::refusal(const Message& cause)
{
    const Message fault = msg("%1, line %2: %3", origin(), m_line, cause);
    return m_decoding.refusal ? m_decoding.refusal(fault)
                              : InputError(msg("%1. Save it as UTF-8.", fault));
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
