#include "tables/table_reader.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "tables/cells.h"

#include <algorithm>
#include <span>

namespace lathe {
namespace {

const Path& refuseOtherFormats(const Path& path)
{
    std::string head(4, '\0');
    File::openToRead(path).readAt(0, head.data(), head.size());
    const std::pair<std::string_view, const char*> formats[] = {
        {"PK\x03\x04", "a workbook or a zip file. Export its sheet as CSV."},
        {"\xD0\xCF\x11\xE0", "a workbook. Export its sheet as CSV."},
        {"\x1F\x8B", "compressed with gzip. Unpack it first."},
        {"PAR1", "a Parquet file. Export it as CSV."},
        {"{\"", "JSON. Export it as CSV."}};
    for (const auto& [magic, advice] : formats) {
        if (head.starts_with(magic))
            throw InputError(path.string() + " is " + advice);
    }
    return path;
}

} // namespace

TableReader::TableReader(const Path& path, const TableHints& hints)
    : m_path(path), m_reader(refuseOtherFormats(path)),
      m_layout(detectLayout(m_reader, path, hints))
{
    m_reader.restart(m_layout.dialect);
}

bool TableReader::fits(const Record& row) const
{
    const std::size_t width = m_layout.columns.size();
    return row.fault.empty() && row.cells.size() >= width &&
           std::ranges::all_of(std::span(row.cells).subspan(width),
                               [](const auto& cell) { return trimmed(cell).empty(); });
}

bool TableReader::next(Record& row)
{
    const std::int64_t firstRowLine = m_layout.firstLine + (m_layout.header ? 1 : 0);
    do {
        if (!m_reader.next(row))
            return false;
    } while (row.fault.empty() && (row.line < firstRowLine || row.filledCells() == 0));

    if (!fits(row) && m_layout.dialect.separator == '\t')
        m_reader.retryUnquoted(row);
    if (!row.fault.empty())
        throw InputError(placeOf(row) + row.fault + ".");
    if (!fits(row))
        throw InputError(placeOf(row) + countOf(std::ssize(row.cells), "cell") +
                         " where the table has " + countOf(std::ssize(m_layout.columns), "column") +
                         " (read as " + m_layout.describe() + ").");
    row.cells.resize(m_layout.columns.size());
    return true;
}

std::optional<std::size_t> TableReader::findColumn(std::string_view name) const
{
    const auto squeezed = [](std::string_view text) {
        std::string key = columnKey(text);
        std::erase(key, '_');
        return key;
    };
    for (const bool exact : {true, false}) {
        std::vector<std::size_t> found;
        for (std::size_t i = 0; i < m_layout.columns.size(); ++i) {
            const std::string& column = m_layout.columns[i];
            if (exact ? column == name : squeezed(column) == squeezed(name))
                found.push_back(i);
        }
        if (found.size() > 1)
            throw InputError(m_path.string() + " has several columns named " + inQuotes(name) +
                             ". Rename one, or give its position.");
        if (found.size() == 1)
            return found[0];
    }
    return std::nullopt;
}

std::size_t TableReader::column(const ColumnRef& reference) const
{
    const std::int64_t width = std::ssize(m_layout.columns);
    if (const auto* position = std::get_if<std::int64_t>(&reference)) {
        if (*position < -width || *position >= width)
            throw InputError(m_path.string() + " has no column " + std::to_string(*position) +
                             ": it has " + countOf(width, "column") + ", counted from 0 (read as " +
                             m_layout.describe() + ").");
        return static_cast<std::size_t>(*position < 0 ? width + *position : *position);
    }
    const auto& name = std::get<std::string>(reference);
    if (const auto found = findColumn(name))
        return *found;
    throw InputError(m_path.string() + " has no column " + inQuotes(name) + ". " +
                     (m_layout.header
                          ? "The nearest is " + inQuotes(nearest(name, m_layout.columns)) + "."
                          : "It was read as " + m_layout.describe() + "."));
}

std::string TableReader::placeOf(const Record& row) const
{
    return m_path.string() + ", line " + std::to_string(row.line) + ": ";
}

TablePreview previewTable(const Path& path, const TableHints& hints, std::size_t maxRows)
{
    TableReader reader(path, hints);
    TablePreview preview{reader.layout()};
    for (Record row; preview.rows.size() < maxRows && reader.next(row);)
        preview.rows.push_back(row.cells);
    return preview;
}

} // namespace lathe
