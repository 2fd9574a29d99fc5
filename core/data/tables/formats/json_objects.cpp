#include "data/tables/formats/json_objects.h"

#include "base/numbers.h"

namespace lathe {

void JsonObjectReader::restart()
{
    m_file.rewind();
    m_block.clear();
    m_at = 0;
    m_line = 1;
    m_last = 0;
    m_place = Place::Outside;
}

bool JsonObjectReader::hasMore()
{
    if (m_at == m_block.size()) {
        m_block = m_file.read();
        m_at = 0;
    }
    return !m_block.empty();
}

char JsonObjectReader::take()
{
    const char letter = m_block[m_at++];
    m_line += letter == '\r' || (letter == '\n' && m_last != '\r') ? 1 : 0;
    return m_last = letter;
}

bool JsonObjectReader::next(Record& record)
{
    using enum Place;
    record.cells.resize(1);
    record.fault = {};
    while (hasMore()) {
        m_at += markLength(std::string_view(m_block).substr(m_at));
        if (m_at == m_block.size())
            continue;
        record.line = m_line;
        const char letter = take();
        if (letter == '{' && m_place != AfterObject) {
            m_place = m_place == Outside ? Outside : AfterObject;
            readObject(record);
            return true;
        }
        if (letter == '[' && m_place == Outside) {
            m_place = AfterBracket;
            m_metArray = true;
        } else if (letter == ']' && (m_place == AfterBracket || m_place == AfterObject)) {
            m_place = Outside;
        } else if (letter == ',' && m_place == AfterObject) {
            m_place = AfterComma;
        } else if (std::string_view(" \t\r\n").find(letter) == std::string_view::npos) {
            record.fault = msg("this is not an array of objects, with one object for each row and "
                               "commas between them");
            return true;
        }
    }
    record.line = m_line;
    record.fault =
        m_place == Outside ? Message() : msg("the array is never closed, so the file is cut short");
    return m_place != Outside;
}

void JsonObjectReader::readObject(Record& record)
{
    std::string& text = record.cells[0] = "{";
    bool inString = false;
    bool escaped = false;
    for (std::int64_t depth = 1; depth > 0;) {
        if (text.size() > maxRecordBytes || !hasMore()) {
            record.fault = text.size() > maxRecordBytes
                               ? msg("the row is longer than %1", formatBytes(maxRecordBytes))
                               : msg("the object is never closed, so the file is cut short");
            return;
        }
        const char letter = take();
        text += letter;
        if (!escaped && letter == '"')
            inString = !inString;
        else if (!inString)
            depth += letter == '{' ? 1 : letter == '}' ? -1 : 0;
        escaped = inString && !escaped && letter == '\\';
    }
}

} // namespace lathe
