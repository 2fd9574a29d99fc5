#include "tables/row_source.h"

#include "base/strings.h"
#include "tables/arrow_readers.h"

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

void refuseOtherFormats(const Path& path, std::string_view head)
{
    using namespace std::string_view_literals;
    const std::string extension = lowered(path.extension().string());
    if (head.starts_with("PK\x03\x04") && (extension == ".npz" || extension == ".zip"))
        throw InputError(path.string() + " is an archive. Unzip it, and name the file inside.");
    const char* workbook =
        "a workbook. Export its sheet as CSV: in Excel, File, Save As, CSV UTF-8.";
    const char* packed = "compressed, but not with gzip. Unpack it first.";
    const std::pair<std::string_view, const char*> formats[] = {
        {"PK\x03\x04", workbook},
        {"\xD0\xCF\x11\xE0", workbook},
        {"\x28\xB5\x2F\xFD", packed},
        {"\xFD\x37zXZ", packed},
        {"BZh91AY", packed},
        {"ARROW1", "a Feather file. Save it as Parquet."},
        {"\x89HDF", "an HDF5 file. Save its table as Parquet, or its array as .npy."},
        {"SQLite format 3\0"sv, "an SQLite database. Export its table as CSV."},
        {"version https://git-lfs", "a Git LFS pointer, not the data. Run git lfs pull."}};
    for (const auto& [magic, advice] : formats) {
        if (head.starts_with(magic))
            throw InputError(path.string() + " is " + advice);
    }
}

/// The first line that is neither blank nor a comment, in lower case.
std::string firstContent(RecordReader& reader)
{
    for (Record line; reader.nextLine(line);) {
        const std::string_view text = trimmed(line.cells[0]);
        if (!text.empty() && !text.starts_with('#') && !text.starts_with('%'))
            return lowered(text);
    }
    return {};
}

std::unique_ptr<RowSource> openTextRows(RecordReader reader, const TableHints& hints)
{
    const bool mayBeOther = hints.separator == "auto" && !hints.skipLines;
    const std::string start = mayBeOther ? firstContent(reader) : "";
    const auto opens = [&](char bracket, std::string_view inside) {
        const std::string_view rest =
            start.empty() ? "" : trimmed(std::string_view(start).substr(1));
        return start.starts_with(bracket) && (rest.empty() || rest.starts_with(inside));
    };
    if (hints.plainLines && !opens('{', "\""))
        return openLineRows(std::move(reader), hints);
    if (opens('[', "{") || start == "{")
        throw InputError(reader.path().string() +
                         " is JSON, but not JSON Lines. Write one object on each line, "
                         "as pandas does with to_json(orient='records', lines=True).");
    if (start.starts_with("<?xml") || start.starts_with("<!doctype") || start.starts_with("<html"))
        throw InputError(reader.path().string() +
                         " is XML or a web page. Export its table as CSV.");
    if (start.starts_with("@relation"))
        throw InputError(reader.path().string() +
                         " is an ARFF file. Set data.skip_lines to the number of its @data line.");
    if (opens('{', "\"") && start.find("}\t") == std::string::npos)
        return openJsonRows(std::move(reader));
    for (const char* key : {"@problemname", "@timestamps ", "@univariate ", "@classlabel "}) {
        if (start.starts_with(key))
            return openTimeSeriesRows(std::move(reader));
    }
    return openDelimitedRows(std::move(reader), hints);
}

} // namespace

std::unique_ptr<RowSource> openRows(const Path& path, const TableHints& hints,
                                    const Progress& progress)
{
    std::unique_ptr<ByteStream> bytes = std::make_unique<FileStream>(path, hints.endByte);
    const bool gzipped = bytes->read(2) == "\x1F\x8B";
    if (gzipped)
        bytes = arrowReaders().openGzip(path);
    bytes->rewind();
    const std::string head = bytes->read(32);
    bytes->rewind();
    refuseOtherFormats(path, head);

    std::unique_ptr<RowSource> rows;
    if (head.starts_with("PAR1\x15"))
        rows = arrowReaders().openParquet(*bytes, gzipped, hints.onlyColumn);
    else if (head.starts_with("\x93NUMPY"))
        rows = openNpyRows(std::move(bytes));
    else
        rows = openTextRows(
            RecordReader(TextFile(std::make_unique<StoppableStream>(std::move(bytes), progress),
                                  hints.knownEncoding())),
            hints);

    TableLayout& layout = rows->layout;
    layout.gzipped = gzipped;
    if (hints.decimal != "auto" && layout.format == TableFormat::Delimited) {
        layout.decimal = hints.decimal == "comma" ? DecimalMark::Comma : DecimalMark::Point;
        layout.doubtfulNumber.clear();
    }
    if (layout.columns.empty())
        throw InputError(path.string() + " has no columns.");
    if (layout.columns.size() > maxColumns)
        throw InputError(path.string() + " has more than " + std::to_string(maxColumns) +
                         " columns, which is the most that a table may have.");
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
