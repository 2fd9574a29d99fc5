#pragma once

#include "base/encoding.h"

#include <vector>

namespace lathe {

/// How a text file separates its cells.
struct Dialect {
    char separator = ',';
    bool quoting = true; ///< whether double quotes wrap cells, or are ordinary text
};

/// One record of a delimited file.
struct Record {
    std::vector<std::string> cells;
    std::int64_t line = 0;  ///< where it starts, from 1
    std::string fault;      ///< what is wrong with its quotes, or ""
    bool bareQuote = false; ///< a quote stands inside an unquoted cell

    std::size_t filledCells() const;
};

inline constexpr std::size_t maxRecordBytes = 16'000'000;

/// Splits a file into records as RFC 4180 does, with any line ending, in bounded memory.
class RecordReader {
public:
    explicit RecordReader(const Path& path) : m_file(path) {}

    /// Goes back to the start of the file.
    void restart(Dialect dialect);
    /// False at the end of the file.
    bool next(Record& record);
    /// Reads the last record's first line again, with its quotes as ordinary text.
    void retryUnquoted(Record& record);

    Encoding encoding() const { return m_file.encoding(); }

private:
    static constexpr int endOfFile = -1;

    int peek(std::size_t ahead = 0);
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
};

} // namespace lathe
