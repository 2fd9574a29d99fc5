#pragma once

#include "base/encoding.h"

#include <array>
#include <vector>

namespace lathe {

/// How a text file separates its cells.
struct Dialect {
    char separator = ','; ///< a space stands for any run of spaces and tabs
    bool quoting = true;  ///< whether double quotes wrap cells, or are ordinary text
    std::int64_t skippedLines = 0;
    bool dropsMarks = false; ///< drop byte order marks at line starts (concatenated files)
};

/// One record of a table.
struct Record {
    std::vector<std::string> cells;
    std::int64_t line = 0;  ///< its first line from 1; in Parquet and .npy, its row from 0
    Message fault;          ///< why it is malformed, as a clause; empty if it is not
    bool bareQuote = false; ///< a quote stands inside an unquoted cell
    bool quoted = false;    ///< quotes wrap one of its cells
    bool marked = false;    ///< a byte order mark stood before it
    std::size_t part = 0;   ///< which of TableLayout::parts holds it
    /// Its row index in the input, from 0, as pandas counts: a row of empty cells counts, and a
    /// blank line of delimited text does not. Under DataRules::Version1 no blank row counts.
    std::int64_t row = 0;

    std::size_t filledCells() const;
    bool isBlank() const;
};

inline constexpr std::size_t maxRecordBytes = 16'000'000;

/// Splits a file into records as RFC 4180 does, with any line ending, in bounded memory.
class RecordReader {
public:
    explicit RecordReader(TextFile file) : m_file(std::move(file)) {}

    /// Goes back to the start of the file.
    void restart(Dialect dialect);
    /// Reads the next record. False at the end of the file.
    bool next(Record& record);
    /// Reads the next whole line as the record's one cell.
    bool nextLine(Record& record);
    /// Reads the last record's first line again, with its quotes as ordinary text.
    void retryUnquoted(Record& record);

    /// Hands the file over to another reader.
    TextFile release() && { return std::move(m_file); }

    const Path& path() const { return m_file.path(); }
    const std::string& encoding() const { return m_file.encoding(); }
    /// The line that the next record starts on.
    std::int64_t line() const { return m_line; }
    /// The raw text of the last record. Valid until the next one is read.
    std::string_view recordText() const;
    /// The line endings seen so far, such as "CRLF" or "LF and CRLF".
    Message lineEnds() const;

private:
    static constexpr int endOfFile = -1;

    static bool endsLine(int letter)
    {
        return letter == '\n' || letter == '\r' || letter == endOfFile;
    }

    int peek(std::size_t ahead = 0);
    bool separates(int letter) const;
    void skipBlanks();
    void endLine(Record& record);
    void parse(Record& record, bool quoting);
    void parseQuoted(Record& record);
    void parsePlain(Record& record);

    TextFile m_file;
    Dialect m_dialect;
    std::string m_buffer;
    std::size_t m_recordStart = 0;
    std::size_t m_at = 0;
    std::int64_t m_line = 1;
    bool m_tooLong = false;
    std::array<bool, 3> m_lineEnds{}; ///< whether LF, CRLF and CR have been seen
};

} // namespace lathe
