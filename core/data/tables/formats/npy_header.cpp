#include "data/tables/formats/npy_header.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/formats/record_reader.h"

#include <bit>
#include <cmath>

namespace lathe {
namespace {

std::uint64_t unsignedAt(const char* bytes, std::size_t count, bool bigEndian)
{
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < count; ++i)
        value = value << 8 | static_cast<unsigned char>(bytes[bigEndian ? i : count - 1 - i]);
    return value;
}

float halfToFloat(std::uint64_t bits)
{
    const auto exponent = static_cast<int>(bits >> 10 & 31);
    const auto fraction = static_cast<float>(bits & 1023);
    const float size = exponent == 31  ? (fraction == 0 ? HUGE_VALF : std::nanf(""))
                       : exponent == 0 ? std::ldexp(fraction, -24)
                                       : std::ldexp(1024 + fraction, exponent - 25);
    return (bits & 0x8000) != 0 ? -size : size;
}

/// What follows `key` in the header, which is a Python dictionary.
std::string_view npyField(std::string_view header, std::string_view key)
{
    const std::size_t colon = header.find(':', header.find(key));
    return colon == std::string_view::npos ? "" : trimmed(header.substr(colon + 1));
}

void appendCodePoint(std::uint64_t code, std::string& text)
{
    if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        code = 0xFFFD;
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<std::uint64_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[more] | code >> (6 * more));
    for (int i = more - 1; i >= 0; --i)
        text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

void readNpyType(std::string_view type, const Path& path, NpyHeader& header)
{
    type = type.substr(0, type.find_first_of("'\"", 1));
    header.kind = type.size() > 2 && type[0] != '[' ? type[2] : 'V';
    if (header.kind == 'O')
        throw InputError(msg("%1 holds pickled Python objects, which Lathe never reads. Save the "
                             "array with astype(float) or astype(str).",
                             path));
    const std::int64_t size = type.size() > 3 ? parseInteger(type.substr(3)).value_or(0) : 0;
    const bool text = header.kind == 'U' || header.kind == 'S';
    const bool number = std::string_view("fiub").find(header.kind) != std::string_view::npos &&
                        (size == 2 || size == 4 || size == 8 || (size == 1 && header.kind != 'f'));
    if (!number && !(text && size > 0 && size < 1'000'000))
        throw InputError(msg("%1 holds neither plain numbers nor text. Save it as an array of one "
                             "such type, or as Parquet.",
                             path));
    header.bigEndian = type[1] == '>';
    header.itemBytes = static_cast<std::size_t>(size) * (header.kind == 'U' ? 4 : 1);
}

} // namespace

NpyHeader NpyHeader::read(ByteStream& bytes)
{
    const std::string start = bytes.read(8);
    const std::string size = bytes.read(start.size() == 8 && start[6] > 1 ? 4 : 2);
    const std::uint64_t length = unsignedAt(size.data(), size.size(), false);
    const std::string text = bytes.read(std::min<std::uint64_t>(length, 1 << 20));
    const std::string_view shape = npyField(text, "shape");
    const std::string name = bytes.path();
    if (text.size() != length || !shape.starts_with('(') ||
        shape.find(')') == std::string_view::npos)
        throw InputError(msg("%1 is cut short or damaged: its header cannot be read.", name));

    NpyHeader header{.columnMajor = npyField(text, "fortran_order").starts_with("True")};
    readNpyType(npyField(text, "descr"), name, header);
    for (const std::string& part : splitAt(shape.substr(1, shape.find(')') - 1), ',')) {
        if (trimmed(part).empty())
            continue;
        const std::int64_t extent = parseInteger(trimmed(part)).value_or(-1);
        if (extent < 0 || extent > 1'000'000'000'000)
            throw InputError(msg("%1 is damaged: its shape cannot be read.", name));
        header.rowItems *= header.shape.empty() ? 1 : static_cast<std::size_t>(extent);
        header.shape.push_back(static_cast<std::size_t>(extent));
        if (header.rowItems == 0 || header.rowItems > maxRecordBytes / header.itemBytes)
            throw InputError(msg("%1 has rows that are empty, or larger than %2.", name,
                                 formatBytes(maxRecordBytes)));
    }
    const bool textual = header.kind == 'U' || header.kind == 'S';
    if (header.shape.empty() || header.shape.size() > (textual ? 2 : 3))
        throw InputError(msg("%1 has %2. A table has rows and columns; series of numbers have "
                             "rows, channels and time.",
                             name, countOf(std::ssize(header.shape), "dimension")));
    return header;
}

void NpyHeader::writeItem(const char* item, std::string& text) const
{
    if (kind == 'U' || kind == 'S') {
        const std::size_t unit = kind == 'U' ? 4 : 1;
        const std::string_view bytes(item, itemBytes);
        if (kind == 'S' && validUtf8Length(bytes) == bytes.size()) {
            text += bytes.substr(0, bytes.find('\0'));
            return;
        }
        for (std::size_t at = 0; at < itemBytes && unsignedAt(item + at, unit, bigEndian) != 0;
             at += unit)
            appendCodePoint(unsignedAt(item + at, unit, bigEndian), text);
        return;
    }
    const std::uint64_t bits = unsignedAt(item, itemBytes, bigEndian);
    const std::size_t spare = 64 - 8 * itemBytes;
    if (kind == 'i')
        text += std::to_string(static_cast<std::int64_t>(bits << spare) >> spare);
    else if (kind != 'f')
        text += std::to_string(bits);
    else if (itemBytes == 8)
        text += formatNumber(std::bit_cast<double>(bits));
    else if (itemBytes == 4)
        text += formatNumber(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    else
        text += formatNumber(halfToFloat(bits));
}

} // namespace lathe
