#include "system/line_reader.h"

#include <algorithm>
#include <cerrno>
#include <iostream>
#include <unistd.h>

namespace lathe {
namespace {

/// Standard input as a ByteStream. Unlike other streams, read() returns as soon as any bytes have
/// arrived, and it cannot rewind.
class StandardInputStream : public ByteStream {
public:
    const Path& path() const override { return m_path; }
    Message origin() const override { return msg("Standard input"); }
    void rewind() override { throw Error(msg("Standard input cannot be read twice.")); }

    std::string read(std::size_t count) override
    {
        std::cout.flush();
        std::string bytes(m_ended ? 0 : std::min<std::size_t>(count, 1 << 16), '\0');
        ssize_t got = 0;
        while (!m_ended && (got = ::read(STDIN_FILENO, bytes.data(), bytes.size())) < 0) {
            if (errno != EINTR)
                throw systemError("Cannot read", msg("standard input"));
        }
        m_ended = got == 0;
        bytes.resize(static_cast<std::size_t>(got));
        return bytes;
    }

private:
    Path m_path = "/dev/stdin";
    bool m_ended = false;
};

} // namespace

LineReader::LineReader(const Path& path) : m_file(std::make_unique<FileStream>(path)) {}

LineReader LineReader::ofStandardInput(std::uint64_t mostLineBytes)
{
    LineReader reader(TextFile(std::make_unique<StandardInputStream>(), {.allowsZeros = true}));
    reader.m_mostLineBytes = mostLineBytes;
    return reader;
}

bool LineReader::hasBufferedLine() const
{
    // The LF of a CRLF ends no line of its own.
    return m_block.find_first_of("\n\r", m_at + (m_afterReturn ? 1 : 0)) != std::string::npos;
}

bool LineReader::next(std::string& line)
{
    line.clear();
    for (bool ended = false; !ended;) {
        if (m_at == m_block.size()) {
            m_block = m_file.read();
            m_at = 0;
            if (m_block.empty() && line.empty())
                return false;
            if (m_block.empty())
                break;
        }
        if (std::exchange(m_afterReturn, false) && m_block[m_at] == '\n') {
            ++m_at;
            continue;
        }
        const std::string_view rest = std::string_view(m_block).substr(m_at);
        const auto* end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
        line.append(rest.begin(), end);
        ended = end != rest.end();
        m_afterReturn = ended && *end == '\r';
        m_at += static_cast<std::size_t>(end - rest.begin()) + (ended ? 1 : 0);
        if (line.size() > m_mostLineBytes)
            throw InputError(msg("%1, line %2: the line is longer than %3.", m_file.origin(),
                                 m_number + 1, formatBytes(m_mostLineBytes)));
    }
    line.erase(0, markLength(line));
    ++m_number;
    return true;
}

} // namespace lathe
