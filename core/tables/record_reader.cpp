#include "tables/record_reader.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>

namespace lathe {

std::size_t Record::filledCells() const
{
    return static_cast<std::size_t>(
        std::ranges::count_if(cells, [](const auto& cell) { return !trimmed(cell).empty(); }));
}

void RecordReader::restart(Dialect dialect)
{
    m_dialect = dialect;
    m_file.rewind();
    m_buffer.clear();
    m_recordStart = m_at = 0;
    m_line = 1;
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

void RecordReader::parse(Record& record, bool quoting)
{
    record = {.line = m_line};
    m_tooLong = false;
    int end = 0;
    do {
        record.cells.emplace_back();
        std::size_t indent = 0;
        while (m_dialect.separator != '\t' && peek(indent) == ' ')
            ++indent;
        if (quoting && peek(indent) == '"') {
            m_at += indent + 1;
            parseQuoted(record);
        }
        parsePlain(record);
        end = peek();
        m_at += end == endOfFile ? 0 : 1;
    } while (end == m_dialect.separator);

    if (end == '\r' && peek() == '\n')
        ++m_at;
    ++m_line;
    if (m_tooLong)
        record.fault = "the row is longer than " + formatBytes(maxRecordBytes) +
                       ", or a quote in it is never closed";
}

void RecordReader::parseQuoted(Record& record)
{
    for (int letter = peek(); letter != endOfFile; letter = peek()) {
        ++m_at;
        if (letter == '"' && peek() != '"') {
            while (m_dialect.separator != '\t' && peek() == ' ')
                ++m_at;
            const int after = peek();
            if (after != m_dialect.separator && after != '\n' && after != '\r' &&
                after != endOfFile)
                record.fault = "text follows a closing quote; inside quotes, write a quote twice";
            return;
        }
        m_at += letter == '"' ? 1 : 0;
        m_line += letter == '\n' || (letter == '\r' && peek() != '\n') ? 1 : 0;
        record.cells.back() += static_cast<char>(letter);
    }
    record.fault = "a quote is never closed";
}

void RecordReader::parsePlain(Record& record)
{
    for (int letter = peek();
         letter != endOfFile && letter != m_dialect.separator && letter != '\n' && letter != '\r';
         letter = peek()) {
        record.bareQuote = record.bareQuote || letter == '"';
        record.cells.back() += static_cast<char>(letter);
        ++m_at;
    }
}

} // namespace lathe
