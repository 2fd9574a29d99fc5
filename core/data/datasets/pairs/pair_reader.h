#pragma once

#include "base/progress.h"
#include "data/datasets/pairs/record_table.h"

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

/// A hash of a pair's two records, which stays the same when they are swapped.
std::uint64_t pairKey(const TextPair& pair);

/// Streams the pairs of a file: three columns, left and right columns, or ids into two tables.
class PairReader {
public:
    /// Opens the file and detects its columns. Throws InputError, with choices when they are
    /// ambiguous. `trained` is as for resolveColumns(). Readers that are given the same `tables`
    /// read each record table once.
    PairReader(const Path& file, const PairColumns& columns, Labels labels,
               const PairColumns* trained = nullptr, RecordTables* tables = nullptr,
               const Progress& progress = {});

    /// The column options, with everything that was detected filled in.
    const PairColumns& columns() const { return m_columns; }
    const ColumnRemarks& remarks() const { return m_remarks; }
    const Path& path() const { return m_pairs.path(); }
    const TableLayout& layout() const { return m_pairs.layout(); }
    /// The approximate memory that the two record tables take.
    std::uint64_t heldBytes() const;

    /// Gives those rows these labels, whatever the file says.
    void correct(std::map<std::int64_t, bool> labels) { m_corrected = std::move(labels); }

    /// Reads the next pair; false at the end. Throws InputError, with the file and line, for a bad
    /// row.
    bool next(TextPair& pair);

    /// Warnings about record columns that are constant or look like ids, in the labelled pairs read
    /// so far.
    std::vector<Message> columnWarnings() const;

private:
    /// One side of the pairs: its columns in the pair file, or its id column there and its table.
    struct Side {
        RecordCells columns;
        std::size_t idCell = 0;
        std::shared_ptr<const RecordTable> table;
    };

    RecordText recordOf(const Side& side, const Record& row) const;

    TableReader m_pairs;
    std::vector<Record> m_ahead; ///< rows read for detection, in reverse order
    ColumnRemarks m_remarks;
    PairColumns m_columns;
    Side m_left;
    Side m_right;
    std::optional<std::size_t> m_label;
    std::map<std::int64_t, bool> m_corrected;
    Record m_row; ///< a member, so that its cells are allocated once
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
