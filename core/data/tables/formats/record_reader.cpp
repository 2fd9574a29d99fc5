#include "data/tables/formats/record_reader.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/row_source.h"

#include <algorithm>

namespace lathe {

std::size_t Record::filledCells() const
{
    return static_cast<std::size_t>(
        std::ranges::count_if(cells, [](const auto& cell) { return !trimmed(cell).empty(); }));
}

bool Record::isBlank() const
{
    return std::ranges::all_of(cells, [](const auto& cell) { return trimmed(cell).empty(); });
}

void RecordReader::restart(Dialect dialect)
{
    m_dialect = dialect;
    m_file.rewind();
    m_buffer.clear();
    m_recordStart = m_at = 0;
    m_line = 1;
    Record skipped;
    while (m_line <= dialect.skippedLines && nextLine(skipped)) {
    }
}

Message RecordReader::lineEnds() const
{
    constexpr std::array names{"LF", "CRLF", "CR"};
    std::vector<Message> met;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (m_lineEnds[i])
            met.push_back(verbatim(names[i]));
    }
    return joinedBy("%1 and %2", std::move(met));
}

std::string_view RecordReader::recordText() const
{
    return std::string_view(m_buffer).substr(m_recordStart, m_at - m_recordStart);
}

bool RecordReader::nextLine(Record& record)
{
    const Dialect dialect = std::exchange(m_dialect, {'\0', false, 0, m_dialect.dropsMarks});
    const bool found = next(record);
    m_dialect = dialect;
    return found;
}

bool RecordReader::next(Record& record)
{
    m_recordStart = m_at;
    if (peek() == endOfFile)
        return false;
    parse(record, m_dialect.quoting);
    return true;
}

void RecordReader::retryUnquoted(Record& record)
{
    m_at = m_recordStart;
    m_line = record.line;
    parse(record, false);
}

int RecordReader::peek(std::size_t ahead)
{
    while (m_at + ahead >= m_buffer.size()) {
        m_tooLong = m_buffer.size() - m_recordStart > maxRecordBytes;
        const std::string block = m_tooLong ? "" : m_file.read();
        if (block.empty())
            return endOfFile;
        m_buffer.erase(0, m_recordStart).append(block);
        m_at -= std::exchange(m_recordStart, 0);
    }
    return static_cast<unsigned char>(m_buffer[m_at + ahead]);
}

bool RecordReader::separates(int letter) const
{
    return (letter == m_dialect.separator && letter != 0) ||
           (m_dialect.separator == ' ' && letter == '\t');
}

void RecordReader::skipBlanks()
{
    while (m_dialect.separator == ' ' && separates(peek()))
        ++m_at;
}

void RecordReader::parse(Record& record, bool quoting)
{
    record.cells.clear();
    record = {.cells = std::move(record.cells), .line = m_line};
    m_tooLong = false;
    record.marked = m_dialect.dropsMarks && peek() == 0xEF && peek(1) == 0xBB && peek(2) == 0xBF;
    m_at += record.marked ? 3 : 0;
    skipBlanks();
    bool tooWide = false;
    for (bool more = true; more;) {
        // One cell beyond maxColumns is allowed, for a trailing separator. Further cells replace
        // the last one, to bound memory.
        tooWide = record.cells.size() > maxColumns;
        if (tooWide)
            record.cells.pop_back();
        record.cells.emplace_back();
        std::size_t indent = 0;
        while (m_dialect.separator != '\t' && peek(indent) == ' ')
            ++indent;
        if (quoting && peek(indent) == '"') {
            m_at += indent + 1;
            record.quoted = true;
            parseQuoted(record);
        }
        parsePlain(record);
        more = separates(peek());
        m_at += more ? 1 : 0;
        skipBlanks();
        more = more && !(m_dialect.separator == ' ' && endsLine(peek()));
    }
    if (tooWide)
        record.fault = msg("the row has more than %1 cells", maxColumns);
    endLine(record);
}

void RecordReader::endLine(Record& record)
{
    if (const int end = peek(); end != endOfFile) {
        const bool pair = end == '\r' && peek(1) == '\n';
        m_lineEnds[pair ? 1 : end == '\n' ? 0 : 2] = true;
        m_at += pair ? 2 : 1;
    }
    ++m_line;
    if (m_tooLong)
        record.fault = msg("the row is longer than %1, or a quote in it is never closed",
                           formatBytes(maxRecordBytes));
}

void RecordReader::parseQuoted(Record& record)
{
    for (int letter = peek(); letter != endOfFile; letter = peek()) {
        ++m_at;
        if (letter == '"' && peek() != '"') {
            while (m_dialect.separator != '\t' && m_dialect.separator != ' ' && peek() == ' ')
                ++m_at;
            if (!separates(peek()) && !endsLine(peek()))
                record.fault =
                    msg("text follows a closing quote; inside quotes, write a quote twice");
            return;
        }
        m_at += letter == '"' ? 1 : 0;
        m_line += letter == '\n' || (letter == '\r' && peek() != '\n') ? 1 : 0;
        record.cells.back() += static_cast<char>(letter);
    }
    record.fault = msg("a quote is never closed");
}

void RecordReader::parsePlain(Record& record)
{
    while (!endsLine(peek()) && !separates(peek())) {
        const std::size_t start = m_at;
        for (; m_at < m_buffer.size(); ++m_at) {
            const int letter = static_cast<unsigned char>(m_buffer[m_at]);
            if (endsLine(letter) || separates(letter))
                break;
            record.bareQuote = record.bareQuote || letter == '"';
        }
        record.cells.back().append(m_buffer, start, m_at - start);
    }
}

} // namespace lathe
