#pragma once

#include "data/datasets/column_profile.h"
#include "data/datasets/pairs/pair_tables.h"
#include "system/scratch_file.h"

#include <deque>

namespace lathe {

/// A record as the model reads it.
struct RecordText {
    std::string text;
    std::uint64_t sourceKey = 0; ///< the keyOfCells() of its row, if the pairs are labelled
};

/// An order-independent hash of a row's cells. Flags are left out, so that it does not depend on
/// the label or on which column that is.
std::uint64_t keyOfCells(const Record& row);

/// The columns of a table that make up one side's record.
class RecordCells {
public:
    RecordCells() = default;
    RecordCells(const TableReader& table, const std::vector<ColumnRef>& columns,
                std::vector<std::string> fields);

    std::string textOf(const Record& row) const;
    /// Counts a row's cells towards warnings().
    void profile(const Record& row);
    /// Warnings about the columns that are constant or look like ids.
    std::vector<Message> warnings() const;

private:
    /// Distinct text is normal in a record, so only numbers or a field called id can be ids.
    bool mayBeId(std::size_t column) const;

    std::string m_fileName;
    std::vector<std::string> m_fields;
    std::vector<std::size_t> m_cells;
    std::vector<std::string> m_names;
    std::vector<ColumnProfile> m_profiles;
    std::vector<std::size_t> m_suspects; ///< the columns that may yet get a warning
    std::int64_t m_rows = 0;
};

/// About the memory that a process takes to read pairs, however few they are.
inline constexpr std::uint64_t readingBytes = 60'000'000;

/// The records of a table, by id. Their text goes to a ScratchFile, so a record takes 16 bytes of
/// memory however long it is.
class RecordTable {
public:
    /// Reads the whole table. Throws InputError for an id that two different records have.
    RecordTable(const PairColumns& resolved, TableSide side, Labels labels,
                const Progress& progress);

    const Path& path() const { return m_path; }
    const RecordCells& columns() const { return m_columns; }
    std::uint64_t heldBytes() const { return m_index.size() * bytesPerEntry; }
    std::optional<RecordText> find(std::string_view id) const;

private:
    static constexpr std::uint64_t bytesPerEntry = 17;

    struct Entry {
        std::uint64_t idHash;
        std::uint64_t offset; ///< in m_records

        bool operator<(const Entry& other) const
        {
            return idHash != other.idHash ? idHash < other.idHash : offset < other.offset;
        }
    };
    struct Stored {
        std::string id;
        std::int64_t line;
        std::size_t part; ///< with `line`, as in Record
        RecordText record;
    };

    void add(const Stored& stored);
    Stored at(const Entry& entry) const;
    void requireUniqueIds(const TableReader& table) const;

    Path m_path;
    RecordCells m_columns;
    ScratchFile m_records;
    std::deque<Entry> m_index; ///< sorted; unlike a vector, a deque grows without a second copy
};

/// The record tables that have been read, so that both sides and all splits share them.
class RecordTables {
public:
    /// Reads the table, unless the same columns of it have been read already.
    std::shared_ptr<const RecordTable> open(const PairColumns& resolved, TableSide side,
                                            Labels labels, const Progress& progress);

private:
    using Key = std::tuple<Path, std::optional<ColumnRef>, std::vector<ColumnRef>,
                           std::vector<std::string>, Labels>;

    std::map<Key, std::shared_ptr<const RecordTable>> m_tables;
};

} // namespace lathe
