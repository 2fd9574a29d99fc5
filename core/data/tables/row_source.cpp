#include "data/tables/row_source.h"

#include "base/strings.h"
#include "data/tables/formats/arrow_readers.h"
#include "data/tables/part_rows.h"
#include "data/tables/workbooks/workbook.h"

namespace lathe {
namespace {

class StoppableStream : public ByteStream {
public:
    StoppableStream(std::unique_ptr<ByteStream> bytes, Progress progress)
        : m_bytes(std::move(bytes)), m_progress(std::move(progress))
    {
    }

    const Path& path() const override { return m_bytes->path(); }
    void rewind() override { m_bytes->rewind(); }

    std::string read(std::size_t count) override
    {
        m_progress.throwIfStopped();
        return m_bytes->read(count);
    }

private:
    std::unique_ptr<ByteStream> m_bytes;
    Progress m_progress;
};

/// Advice for a file whose first bytes show a format that Lathe does not read; else empty.
Message unsupportedFormat(const Path& path, std::string_view head)
{
    using namespace std::string_view_literals;
    if (head.starts_with("\xD0\xCF\x11\xE0"))
        return msg("%1 is an .xls workbook, or one with a password. Save it as .xlsx, without one.",
                   path);
    if (head.starts_with("7z\xBC\xAF\x27\x1C") || head.starts_with("Rar!\x1A"))
        return msg("%1 is an archive, but not a zip. Unpack it, and name the file inside.", path);
    if (head.starts_with("ARROW1"))
        return msg("%1 is a Feather file. Save it as Parquet.", path);
    if (head.starts_with("\x89HDF"))
        return msg("%1 is an HDF5 file. Save its table as Parquet, or its array as .npy.", path);
    if (head.starts_with("SQLite format 3\0"sv))
        return msg("%1 is an SQLite database. Export its table as CSV.", path);
    if (head.starts_with("version https://git-lfs"))
        return msg("%1 is a Git LFS pointer, not the data. Run git lfs pull.", path);
    if (head.size() > 262 && head.substr(256, 6) == "\0ustar"sv)
        return msg("%1 is a tar archive. Unpack it, and name the file inside.", path);
    return {};
}

/// A table's bytes while its layers of compression and zip are being opened.
struct StoredTable {
    std::unique_ptr<ByteStream> bytes;
    std::uint64_t storedBytes = 0;
    bool isFile = false; ///< `bytes` is the file at its path, unchanged
    int zipsAround = 0;
    std::string inside = {}; ///< the sheet or zip member named by the user's path
};

std::unique_ptr<RowSource> openStored(StoredTable table, const TableHints& hints,
                                      const Progress& progress);

std::unique_ptr<RowSource> openZipRows(const StoredTable& table, const TableHints& hints,
                                       const Progress& progress)
{
    const ZipArchive zip(*table.bytes, table.isFile, table.storedBytes);
    TableHints own = hints;
    if (!table.inside.empty()) {
        own.sheet = own.member = table.inside;
        own.isOnlyFile = true;
    }
    const auto chosen = [&](const auto& choose) {
        try {
            return choose();
        } catch (const InputError& error) { // no option can fix a path
            if (table.inside.empty() ||
                (error.key() != "data.sheet" && error.key() != "data.member"))
                throw;
            throw InputError(msg("%1 has no %2, only %3.", zip.path(), inQuotes(table.inside),
                                 quotedList(error.choices())));
        }
    };
    if (isWorkbook(zip))
        return chosen([&] { return openSheetRows(zip, own, progress); });
    if (table.zipsAround > 0)
        throw InputError(msg("%1 is a zip inside a zip. Unzip the outer one.", zip.path()));
    std::vector<TablePart> parts =
        chosen([&] { return chooseParts(partsOfZip(zip), zip.path(), true, own); });
    const auto open = [zip, progress, stored = table.storedBytes](const TablePart& part,
                                                                  const TableHints& partHints) {
        const auto* entry = zip.find(part.name);
        return openStored({zip.open(*entry), std::min(part.storedBytes, stored), false, 1},
                          partHints, progress);
    };
    auto rows = openPartRows(zip.path(), std::move(parts), hints, open);
    rows->layout.compression = "zip";
    return rows;
}

std::unique_ptr<RowSource> openStored(StoredTable table, const TableHints& hints,
                                      const Progress& progress)
{
    const auto peekAtHead = [&] {
        std::string head = table.bytes->read(512);
        table.bytes->rewind();
        return head;
    };
    const Path path = table.bytes->path();
    table.bytes = std::make_unique<StoppableStream>(std::move(table.bytes), progress);
    std::string head = peekAtHead();
    const std::string compression = compressionOf(head);
    if (!compression.empty()) {
        table.bytes = decompressed(std::move(table.bytes), compression, table.storedBytes);
        table.isFile = false;
        head = peekAtHead();
    }
    if (!compressionOf(head).empty())
        throw InputError(msg("%1 is compressed twice. Unpack it once.", path));
    if (const Message advice = unsupportedFormat(path, head); !advice.empty())
        throw InputError(advice);

    std::unique_ptr<RowSource> rows;
    if (ZipArchive::starts(head))
        rows = openZipRows(table, hints, progress);
    else if (head.starts_with("PAR1\x15"))
        rows = arrowReaders().openParquet(*table.bytes, table.isFile, table.storedBytes, hints);
    else if (head.starts_with("\x93NUMPY"))
        rows = openNpyRows(std::move(table.bytes));
    else
        rows = openTextRows(std::move(table.bytes), hints);
    if (!compression.empty())
        rows->layout.compression = compression;
    return rows;
}

std::unique_ptr<RowSource> openPath(const Path& path, const TableHints& hints,
                                    const Progress& progress)
{
    if (std::error_code ignored; !std::filesystem::is_directory(path, ignored)) {
        const auto [stored, inside] = TableLocation::of(path);
        return openStored({std::make_unique<FileStream>(stored, hints.endByte), tableBytes(stored),
                           true, 0, inside},
                          hints, progress);
    }
    const auto open = [path, progress](const TablePart& part, const TableHints& partHints) {
        return openStored({std::make_unique<FileStream>(path / part.name), part.storedBytes, true},
                          partHints, progress);
    };
    return openPartRows(path, chooseParts(partsOfFolder(path), path, false, hints), hints, open);
}

/// Finds the columns that hold a saved data frame index. pandas calls a nameless column
/// "Unnamed: 0" when it reads a table again, and R's readr calls it "...1".
void findIndexColumns(TableLayout& layout, DataRules rules)
{
    bool leading = true;
    for (std::size_t i = 0; i < layout.columns.size(); ++i) {
        const std::string& name = layout.columns[i];
        leading = leading && (name.empty() || name.starts_with("Unnamed: ") || name == "...1");
        const bool wasIndex = name == "Unnamed: 0" || name.starts_with("Unnamed: 0.") ||
                              name.starts_with("__index_level_");
        if (rules == DataRules::Current ? leading || wasIndex : i == 0 && name.empty())
            layout.indexColumns.push_back(i);
    }
}

} // namespace

std::unique_ptr<RowSource> openRows(const Path& path, const TableHints& hints,
                                    const Progress& progress)
{
    std::unique_ptr<RowSource> rows;
    for (TableHints answered = hints; !rows;) {
        try {
            rows = openPath(path, answered, progress);
        } catch (const InputError& question) {
            if (!answered.takeAnswer(question.key()))
                throw;
        }
    }
    rows->storedBytes = tableBytes(path);
    TableLayout& layout = rows->layout;
    if (hints.decimal != "auto" && layout.format == TableFormat::Delimited) {
        layout.decimal = hints.decimal == "comma" ? DecimalMark::Comma : DecimalMark::Point;
        layout.doubtfulNumber.clear();
    }
    if (layout.columns.empty())
        throw InputError(msg("%1 has no columns.", path));
    if (layout.columns.size() > maxColumns)
        throw InputError(
            msg("%1 has more than %2 columns, which is the most that a table may have.", path,
                maxColumns));
    findIndexColumns(layout, hints.rules);
    return rows;
}

std::vector<std::string> channelNames(std::size_t count)
{
    std::vector<std::string> names(count);
    for (std::size_t i = 0; i < count; ++i)
        names[i] = "dim_" + std::to_string(i);
    return names;
}

} // namespace lathe
