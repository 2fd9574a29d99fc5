#include "data/tables/workbooks/workbook.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/detection/layout_detection.h"
#include "data/tables/file_setting.h"

#include <algorithm>

namespace lathe {
namespace {

bool isOds(const ZipArchive& zip)
{
    return zip.find("content.xml") != nullptr && zip.find("META-INF/manifest.xml") != nullptr;
}

const Sheet& chooseSheet(const std::vector<Sheet>& sheets, const Path& path,
                         const TableHints& hints)
{
    const FileSetting setting(hints.sheet, path);
    const std::string& wanted = setting.value();
    for (const Sheet& sheet : sheets) {
        if (!wanted.empty() && lowered(trimmed(sheet.name)) == lowered(trimmed(wanted)))
            return sheet;
    }
    if (const auto at = parseInteger(wanted); at >= -std::ssize(sheets) && at < std::ssize(sheets))
        return sheets[static_cast<std::size_t>(*at < 0 ? *at + std::ssize(sheets) : *at)];

    std::vector<const Sheet*> filled;
    for (const bool hidden : {false, true}) {
        for (const Sheet& sheet : sheets) {
            if (sheet.hidden == hidden && sheet.hasData())
                filled.push_back(&sheet);
        }
        if (!filled.empty())
            break;
    }
    if (filled.empty())
        throw EmptyTable(msg("%1 is empty.", path));
    if (wanted.empty() && (filled.size() == 1 || !hints.asks))
        return *filled[0];
    std::vector<std::string> names;
    std::vector<std::string> choices;
    for (const Sheet* sheet : filled) {
        names.push_back(sheet->name);
        choices.push_back(hints.isOnlyFile ? sheet->name : setting.with(sheet->name));
    }
    if (!wanted.empty())
        throw InputError(msg("%1 has no sheet %2. Set data.sheet to one of %3.", path,
                             inQuotes(wanted), quotedList(names)),
                         "data.sheet", choices);
    throw InputError(msg("%1 has data in the sheets %2. Set data.sheet to the one to read.", path,
                         quotedList(names)),
                     "data.sheet", choices);
}

class SheetRows : public RowSource {
public:
    SheetRows(const Sheet& sheet, const Path& path, const TableHints& hints)
        : m_cursor(sheet.open())
    {
        takeSample(path, hints.skipLines.value_or(0));
        layout = detectLayout(m_sample, hints, path, TableFormat::Workbook);
        layout.sheet = sheet.name;
        m_lastLine = layout.firstLine - (layout.header ? 0 : 1);
        while (m_sampled < m_sample.records.size() &&
               m_sample.records[m_sampled].line <= m_lastLine)
            ++m_sampled;
    }

    bool next(Record& row) override
    {
        if (m_sampled < m_sample.records.size())
            row = std::move(m_sample.records[m_sampled++]);
        else if (m_cursor(row))
            dropMargin(row);
        else
            return false;
        const std::int64_t skipped = std::max<std::int64_t>(row.line - m_lastLine - 1, 0);
        blankRows += skipped;
        emptyRows += skipped;
        m_lastLine = row.line;
        for (std::size_t i = layout.columns.size(); i < row.cells.size(); ++i)
            refuseUnlessBlank(row, i, i + m_margin);
        row.cells.resize(layout.columns.size());
        return true;
    }

private:
    void takeSample(const Path& path, std::int64_t skippedRows)
    {
        SampleBudget budget;
        std::size_t widest = 0;
        m_margin = maxColumns;
        for (Record row; budget.isLeft() && m_cursor(row);) {
            if (row.line <= skippedRows)
                continue;
            if (!row.fault.empty())
                throw InputError(msg("%1, row %2: %3.", path, row.line, row.fault));
            const auto first =
                std::ranges::find_if(row.cells, [](const auto& cell) { return !cell.empty(); });
            m_margin = std::min(m_margin, static_cast<std::size_t>(first - row.cells.begin()));
            widest = std::max(widest, row.cells.size());
            row.cells.resize(widest);
            budget.spend(row);
            m_sample.records.push_back(row);
        }
        // One far cell in a late row would otherwise widen all the rows before it.
        constexpr std::size_t mostPaddedCells = 2'000'000;
        if (widest * m_sample.records.size() > mostPaddedCells)
            throw InputError(msg("%1, row %2: column %3 has a value, but is outside the table.",
                                 path, m_sample.records.back().line, columnLetters(widest - 1)));
        for (Record& row : m_sample.records) {
            row.cells.resize(widest);
            dropMargin(row);
            m_sample.width = row.cells.size();
        }
    }

    void dropMargin(Record& row) const
    {
        const std::size_t margin = std::min(m_margin, row.cells.size());
        for (std::size_t i = 0; i < margin; ++i)
            refuseUnlessBlank(row, i, i);
        row.cells.erase(row.cells.begin(), row.cells.begin() + static_cast<std::ptrdiff_t>(margin));
    }

    static void refuseUnlessBlank(Record& row, std::size_t cell, std::size_t column)
    {
        if (row.fault.empty() && !trimmed(row.cells[cell]).empty())
            row.fault =
                msg("column %1 has a value, but is outside the table", columnLetters(column));
    }

    SheetCursor m_cursor;
    Sample m_sample;
    std::size_t m_sampled = 0; ///< how many records of m_sample have been consumed
    std::size_t m_margin = 0;  ///< empty columns to the left of the table
    std::int64_t m_lastLine = 0;
};

} // namespace

void requireFewSheets(std::size_t count, const Path& workbook)
{
    constexpr std::size_t maxSheets = 10'000;
    if (count > maxSheets)
        throw InputError(
            msg("%1 has more than %2 sheets, which is the most that a workbook may have.", workbook,
                maxSheets));
}

bool isWorkbook(const ZipArchive& zip)
{
    return zip.find("[Content_Types].xml") != nullptr || isOds(zip);
}

std::unique_ptr<RowSource> openSheetRows(const ZipArchive& zip, const TableHints& hints,
                                         const Progress& progress)
{
    const std::vector<Sheet> sheets =
        isOds(zip) ? sheetsOfOds(zip, progress) : sheetsOfXlsx(zip, progress);
    return std::make_unique<SheetRows>(chooseSheet(sheets, zip.path(), hints), zip.path(), hints);
}

} // namespace lathe
