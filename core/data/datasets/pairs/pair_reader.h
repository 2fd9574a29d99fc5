#pragma once

#include "base/progress.h"
#include "data/datasets/column_profile.h"
#include "data/datasets/pairs/pair_tables.h"

#include <unordered_map>

namespace lathe {

/// Two records as the model reads them.
struct TextPair {
    std::string left;
    std::string right;
    bool label = false;
    std::int64_t line = 0; ///< in the pair file
    std::int64_t row = 0;  ///< in the pair file, from 0
    /// For a labelled pair, a hash of all its source cells except flags, in any order, including
    /// cells that the model does not read.
    std::uint64_t sourceKey = 0;
};

/// Streams the pairs of a file: three columns, left and right columns, or ids into two tables.
class PairReader {
public:
    /// Opens the file and detects its columns. Throws InputError, with choices when they are
    /// ambiguous. `trained` is as for resolveColumns().
    PairReader(const Path& file, const PairColumns& columns, Labels labels,
               const PairColumns* trained = nullptr);

    /// The column options, with everything that was detected filled in.
    const PairColumns& columns() const { return m_columns; }
    const ColumnRemarks& remarks() const { return m_remarks; }
    const Path& path() const { return m_pairs.path(); }
    const TableLayout& layout() const { return m_pairs.layout(); }
    /// The approximate memory that the two record tables take.
    std::uint64_t heldBytes() const { return m_heldBytes; }

    /// Reads the next pair; false at the end. Throws InputError, with the file and line, for a bad
    /// row.
    bool next(TextPair& pair);

    /// Warnings about record columns that are constant or look like ids, in the labelled pairs read
    /// so far.
    std::vector<Message> columnWarnings() const;

private:
    struct RecordText {
        std::string text;
        std::uint64_t sourceKey = 0;
    };

    /// One side of the pairs: its columns in the pair file, or its id column there and its table's
    /// records by id.
    struct Side {
        std::vector<std::size_t> cells;
        Path table;
        std::unordered_map<std::string, RecordText> records;
        std::vector<std::string> names; ///< the names of the record's columns
        std::vector<ColumnProfile> profiles;

        void startProfiles(const TableReader& source, const std::vector<std::size_t>& columns);
        void profile(const Record& row, const std::vector<std::size_t>& columns);
    };

    Side directSide(const std::vector<ColumnRef>& columns) const;
    Side joinedSide(TableSide which);
    RecordText recordOf(const Side& side, const Record& row) const;

    TableReader m_pairs;
    std::vector<Record> m_ahead; ///< rows read for detection, in reverse order
    ColumnRemarks m_remarks;
    std::uint64_t m_heldBytes = 0;
    PairColumns m_columns;
    Side m_left;
    Side m_right;
    std::optional<std::size_t> m_label;
};

/// The result of scanPairs().
struct PairFileSummary {
    std::int64_t rows = 0;
    std::int64_t emptySides = 0; ///< rows in which a whole record is missing
    std::string hash;            ///< covers text, labels and row numbers, but not the file format
    TableLayout layout;
};

/// Reads the rest of the file, handing each pair to `visit` if there is one.
PairFileSummary scanPairs(PairReader& reader, const Progress& progress,
                          const std::function<void(const TextPair&)>& visit = {});

} // namespace lathe
