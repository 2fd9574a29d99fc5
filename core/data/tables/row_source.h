#pragma once

#include "base/progress.h"
#include "data/tables/table_layout.h"

namespace lathe {

/// A reader of one file format. Values that the format does not store as text are converted to
/// text, and a series of numbers becomes a list in brackets.
class RowSource {
public:
    virtual ~RowSource() = default;

    /// Reads the next row; false at the end. A row has one cell for each column, or else a fault.
    virtual bool next(Record& row) = 0;

    TableLayout layout;
    std::int64_t blankRows = 0;    ///< skipped so far
    std::int64_t emptyRows = 0;    ///< the skipped rows that still count for Record::row
    std::uint64_t storedBytes = 0; ///< what the table takes on the disk
};

/// Thrown for a file with neither rows nor columns. In a folder or zip, such a part is skipped.
class EmptyTable : public InputError {
public:
    using InputError::InputError;
};

inline constexpr std::size_t maxColumns = 50'000;

/// Opens a table, detecting its format from the content. Throws InputError, with advice, for a file
/// that is not a table.
std::unique_ptr<RowSource> openRows(const Path& path, const TableHints& hints,
                                    const Progress& progress);

std::unique_ptr<RowSource> openTextRows(std::unique_ptr<ByteStream> bytes, const TableHints& hints);
std::unique_ptr<RowSource> openDelimitedRows(RecordReader reader, const TableHints& hints);
std::unique_ptr<RowSource> openLineRows(RecordReader reader, const TableHints& hints);
std::unique_ptr<RowSource> openJsonLines(RecordReader reader, const TableHints& hints);
std::unique_ptr<RowSource> openJsonArray(TextFile file, const TableHints& hints);
std::unique_ptr<RowSource> openTimeSeriesRows(RecordReader reader);
std::unique_ptr<RowSource> openNpyRows(std::unique_ptr<ByteStream> bytes);

/// Default names for the channels of a time series: "dim_0" and so on, as in sktime.
std::vector<std::string> channelNames(std::size_t count);

} // namespace lathe
