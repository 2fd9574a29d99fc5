#pragma once

#include "data/tables/formats/record_reader.h"

namespace lathe {

/// Splits JSON text into its objects without parsing them, so that an array of any size takes
/// bounded memory. The objects may be in one array, in several (concatenated files), or in none.
class JsonObjectReader {
public:
    explicit JsonObjectReader(TextFile file) : m_file(std::move(file)) {}

    void restart();
    /// The next object as the record's one cell, or a fault. False at the end of the file.
    bool next(Record& record);

    const Path& path() const { return m_file.path(); }
    const std::string& encoding() const { return m_file.encoding(); }
    bool metArray() const { return m_metArray; }

private:
    /// The position between objects, which decides what may come next.
    enum class Place { Outside, AfterBracket, AfterObject, AfterComma };

    bool hasMore();
    char take();
    void readObject(Record& record);

    TextFile m_file;
    std::string m_block;
    std::size_t m_at = 0;
    std::int64_t m_line = 1;
    char m_last = 0;
    Place m_place = Place::Outside;
    bool m_metArray = false;
};

} // namespace lathe
