#include "data/corpus/file_cursor.h"

#include "base/error.h"
#include "base/numbers.h"

namespace lathe {
namespace {

std::uint64_t lineStartFrom(const Path& file, std::uint64_t position)
{
    if (position == 0)
        return 0;
    FileCursor cursor(file, position - 1);
    cursor.line();
    return cursor.position();
}

} // namespace

FileCursor::FileCursor(const Path& path, std::uint64_t position)
    : m_file(File::openToRead(path)), m_bufferStart(position)
{
}

bool FileCursor::readMore()
{
    constexpr std::size_t blockBytes = 1 << 16;
    m_buffer.erase(0, m_at);
    m_bufferStart += std::exchange(m_at, 0);
    const std::size_t kept = m_buffer.size();
    m_buffer.resize(kept + blockBytes);
    m_buffer.resize(kept + m_file.readAt(m_bufferStart + kept, &m_buffer[kept], blockBytes));
    return m_buffer.size() > kept;
}

std::string_view FileCursor::bytes(std::size_t count)
{
    while (m_buffer.size() - m_at < count && readMore()) {
    }
    const std::string_view taken = std::string_view(m_buffer).substr(m_at, count);
    m_at += taken.size();
    return taken;
}

std::optional<std::string_view> FileCursor::line()
{
    for (std::size_t searched = 0; m_buffer.find('\n', m_at + searched) == std::string::npos;) {
        searched = m_buffer.size() - m_at;
        if (searched > maxLineBytes)
            throw InputError(msg("%1, byte %2: a line of more than %3.", path(), position(),
                                 formatBytes(maxLineBytes)));
        if (!readMore())
            break;
    }
    std::string_view rest = std::string_view(m_buffer).substr(m_at);
    if (rest.empty())
        return std::nullopt;
    const std::string_view taken = takeLine(rest);
    m_at = m_buffer.size() - rest.size();
    return taken;
}

std::string_view takeLine(std::string_view& text)
{
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    return line;
}

std::pair<std::uint64_t, std::string> LineRange::read() const
{
    const std::uint64_t first = lineStartFrom(file, begin);
    std::string bytes(std::max(first, lineStartFrom(file, end)) - first, '\0');
    bytes.resize(File::openToRead(file).readAt(first, bytes.data(), bytes.size()));
    return {first, std::move(bytes)};
}

std::vector<LineRange> lineRanges(const Path& file, std::uint64_t bytes)
{
    const std::uint64_t size = File::openToRead(file).size();
    const std::uint64_t count = std::max<std::uint64_t>(1, (size + bytes - 1) / bytes);
    const auto boundary = [&](std::uint64_t i) {
        return size / count * i + std::min(i, size % count);
    };
    std::vector<LineRange> ranges(count);
    for (std::uint64_t i = 0; i < count; ++i)
        ranges[i] = {file, boundary(i), boundary(i + 1)};
    return ranges;
}

} // namespace lathe
