#pragma once

#include "base/progress.h"
#include "datasets/column_profile.h"
#include "datasets/pair_columns.h"

#include <unordered_map>

namespace lathe {

/// Two records as the model reads them.
struct TextPair {
    std::string left;
    std::string right;
    bool label = false;
    std::int64_t line = 0; ///< in the pair file
};

/// Streams the pairs of a file: three columns, left and right columns, or ids into two tables.
class PairReader {
public:
    PairReader(const Path& file, const PairColumns& columns, Labels labels);

    /// With nothing left to detect.
    const PairColumns& columns() const { return m_columns; }
    const TableLayout& layout() const { return m_pairs.layout(); }

    /// False at the end. Throws InputError, with the file and line, for a bad row.
    bool next(TextPair& pair);

    /// Of labelled pairs that have been read: the record columns that are constant, or are ids.
    std::vector<std::string> columnWarnings() const;

private:
    /// One side: its cells in the pair file, or its id there and the records by id.
    struct Side {
        std::vector<std::size_t> cells;
        Path table;
        std::unordered_map<std::string, std::string> records;
        std::vector<std::string> names; ///< of its record columns
        std::vector<ColumnProfile> profiles;

        void startProfiles(const TableReader& source, const std::vector<std::size_t>& columns);
        void profile(const Record& row, const std::vector<std::size_t>& columns);
    };

    Side directSide(const std::vector<ColumnRef>& columns) const;
    Side joinedSide(TableReader& table, const std::vector<ColumnRef>& columns,
                    const ColumnRef& id) const;
    std::string textOf(const Side& side, const Record& row) const;

    TableReader m_pairs;
    PairColumns m_columns;
    Side m_left;
    Side m_right;
    std::optional<std::size_t> m_label;
};

/// What a pass over a whole file found.
struct PairFileSummary {
    std::int64_t rows = 0;

    std::int64_t emptySides = 0; ///< rows in which a whole record is missing
    std::string hash;            ///< of the text and labels, however the file was saved
    TableLayout layout;
};

/// Reads the rest of the file, handing each pair to `visit` if there is one.
PairFileSummary scanPairs(PairReader& reader, const Progress& progress,
                          const std::function<void(const TextPair&)>& visit = {});

} // namespace lathe
