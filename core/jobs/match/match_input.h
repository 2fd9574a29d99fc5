#pragma once

#include "data/datasets/pairs/pair_tables.h"
#include "jobs/match/column_choice.h"
#include "jobs/match/id_lists.h"
#include "jobs/match/match_job.h"

namespace lathe {

/// The job's hints are for the left table. In the right one they only settle what is ambiguous.
TableHints hintsForTable(const PairColumns& columns, TableSide side);

/// All that a match job reads.
struct MatchInput {
    /// Reads the files, and fills in the job's columns. Adds the hashes to the fingerprint, and the
    /// counts, notes and warnings to the report. Throws InputError.
    MatchInput(MatchJob& job, PreparedJob& prepared, const Progress& progress);

    std::size_t recordCount() const { return ids.size(); }
    std::uint64_t cellBytes() const;
    /// A record's table, and its row there.
    std::pair<const MatchedTable&, std::size_t> locate(RecordIndex record) const;
    /// The cell of a record in the compared column with that index.
    std::string_view comparedCell(RecordIndex record, std::size_t column) const;
    ComparedRecords comparedRecords(const Workers& workers) const;

    std::vector<MatchedTable> tables;
    std::vector<ColumnReading> readings; ///< by compared column
    std::string tablesHash;              ///< of their cells, and of how they are compared
    RecordIds ids;
    std::vector<PairLabel> labels; ///< sorted
    std::optional<MatchTruth> truth;

private:
    SavedSides sidesOf(std::size_t column) const;
    void readTable(PairColumns& columns, TableSide side, CheckReport& report,
                   const Progress& progress);
    void settleColumns(PairColumns& columns, CheckReport& report);
    void readLists(const MatchJob& job, PreparedJob& prepared, const Progress& progress);
};

} // namespace lathe
