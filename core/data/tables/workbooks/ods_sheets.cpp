#include "data/tables/workbooks/workbook.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/expansion_limit.h"
#include "data/tables/workbooks/xml_reader.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace lathe {
namespace {

/// Parses the repeat count of a row, a cell or a space.
std::uint64_t repeatsOf(std::string_view attribute)
{
    return static_cast<std::uint64_t>(
        std::clamp<std::int64_t>(parseInteger(attribute).value_or(1), 1, maxSheetRows + 1));
}

/// Converts an ISO 8601 duration such as "PT17H05M00S" to "17:05:00".
std::string odsClock(std::string_view duration)
{
    double seconds = 0;
    std::string digits;
    for (const char letter : duration) {
        if ((letter >= '0' && letter <= '9') || letter == '.') {
            digits += letter;
            continue;
        }
        const double unit = letter == 'D' ? 86400 : letter == 'H' ? 3600 : letter == 'M' ? 60 : 1;
        seconds += unit * parseNumber(std::exchange(digits, {})).value_or(0);
    }
    return sheetClock(
        std::llround(std::min(seconds, 1e12) * (duration.starts_with('-') ? -1e3 : 1e3)));
}

/// Reads the sheets of content.xml one after the other.
class OdsCursor {
public:
    OdsCursor(const ZipArchive& zip, Progress progress)
        : m_path(zip.path()), m_entry(*zip.find("content.xml")), m_xml(zip.open(m_entry)),
          m_progress(std::move(progress))
    {
    }

    /// Moves to the start of the next sheet, and sets the name and whether it is hidden.
    bool nextSheet(Sheet& sheet)
    {
        constexpr int depthOfSheets = 3;
        for (std::string style; m_xml.nextElement();) {
            if (m_xml.name() == "table-row")
                m_progress.throwIfStopped();
            if (m_xml.name() == "style")
                style = m_xml.attribute("name");
            if (m_xml.name() == "table-properties" && m_xml.attribute("display") == "false") {
                m_hiddenStyles.insert(style);
                requireFewSheets(m_hiddenStyles.size(), m_path);
            }
            if (m_xml.name() == "table" && m_xml.depth() == depthOfSheets) {
                sheet = {std::string(m_xml.attribute("name")),
                         m_hiddenStyles.contains(std::string(m_xml.attribute("style-name")))};
                m_line = 0;
                m_repeats = 0;
                m_depth = depthOfSheets;
                return true;
            }
        }
        return false;
    }

    bool next(Record& row)
    {
        if (m_repeats == 0 && !readRow())
            return false;
        row = --m_repeats == 0 ? std::move(m_row) : Record(m_row);
        row.line = ++m_line;
        return true;
    }

private:
    bool readRow()
    {
        while (m_depth > 0 && m_xml.nextInside(m_depth)) {
            if (!m_xml.isElement() || m_xml.name() != "table-row")
                continue;
            m_progress.throwIfStopped();
            const std::uint64_t repeats = repeatsOf(m_xml.attribute("number-rows-repeated"));
            SheetRow cells(m_row);
            std::uint64_t column = 0;
            for (const int depth = m_xml.depth(); m_xml.nextChild(depth);) {
                const std::uint64_t count = repeatsOf(m_xml.attribute("number-columns-repeated"));
                const bool isFormula = !m_xml.attribute("formula").empty();
                const bool isText = m_xml.attribute("value-type") == "string";
                const std::string text = readCell();
                if (isFormula && !isText && text.empty())
                    cells.refuseFormula(column);
                cells.set(column, text, count);
                column += count;
            }
            if (m_row.fault.empty() && m_row.isBlank()) {
                m_line += static_cast<std::int64_t>(repeats);
                continue;
            }
            m_bytes += repeats * bytesOfCells(m_row.cells);
            if (expandsTooFar(m_bytes, m_entry.packedBytes))
                throw tooManyCells(m_path);
            if (m_line + static_cast<std::int64_t>(repeats) > maxSheetRows)
                throw InputError(
                    msg("%1 has more than %2 rows, which is the most that a sheet may have.",
                        m_path, maxSheetRows));
            m_repeats = repeats;
            return true;
        }
        m_depth = 0;
        return false;
    }

    std::string readCell()
    {
        const std::string type(m_xml.attribute("value-type"));
        if (type == "date")
            return sheetDate(m_xml.attribute("date-value"));
        if (type == "time")
            return odsClock(m_xml.attribute("time-value"));
        if (type == "boolean")
            return lowered(m_xml.attribute("boolean-value")) == "true" ? "true" : "false";
        const bool isNumber = type == "float" || type == "percentage" || type == "currency";
        const std::string value = isNumber ? sheetNumber(m_xml.attribute("value"))
                                           : std::string(m_xml.attribute("string-value"));
        const std::string shown = readParagraphs();
        const bool hasLeadingZeros = isNumber && shown.ends_with(value) &&
                                     shown.find_first_not_of('0') >= shown.size() - value.size();
        return value.empty() || hasLeadingZeros ? shown : value;
    }

    /// The text of a cell's own paragraphs, without its comments and drawings.
    std::string readParagraphs()
    {
        std::string text;
        bool first = true;
        for (const int depth = m_xml.depth(); m_xml.nextChild(depth);) {
            if (m_xml.name() != "p" && m_xml.name() != "h")
                continue;
            m_xml.append(text, std::exchange(first, false) ? "" : "\n");
            while (m_xml.nextInside(depth + 1)) {
                if (!m_xml.isElement())
                    m_xml.append(text, m_xml.text());
                else if (m_xml.name() == "s")
                    m_xml.append(text, std::string(repeatsOf(m_xml.attribute("c")), ' '));
                else if (m_xml.name() == "tab" || m_xml.name() == "line-break")
                    m_xml.append(text, m_xml.name() == "tab" ? "\t" : "\n");
            }
        }
        m_bytes += text.size();
        if (expandsTooFar(m_bytes, m_entry.packedBytes))
            throw tooManyCells(m_path);
        return text;
    }

    Path m_path;
    ZipArchive::Entry m_entry;
    XmlReader m_xml;
    Progress m_progress;
    std::set<std::string> m_hiddenStyles;
    int m_depth = 0; ///< the XML depth of the sheet; 0 after its end
    Record m_row;
    std::uint64_t m_repeats = 0; ///< how many more times m_row repeats
    std::int64_t m_line = 0;
    std::uint64_t m_bytes = 0;
};

} // namespace

std::vector<Sheet> sheetsOfOds(const ZipArchive& zip, const Progress& progress)
{
    std::vector<Sheet> sheets;
    OdsCursor survey(zip, progress);
    for (Sheet sheet; survey.nextSheet(sheet);) {
        Record first;
        sheet.hasData = [found = survey.next(first)] { return found; };
        sheet.open = [zip, progress, position = sheets.size()]() -> SheetCursor {
            const auto cursor = std::make_shared<OdsCursor>(zip, progress);
            Sheet passed;
            for (std::size_t i = 0; i <= position; ++i)
                cursor->nextSheet(passed);
            return [cursor](Record& row) { return cursor->next(row); };
        };
        sheets.push_back(sheet);
        requireFewSheets(sheets.size(), zip.path());
    }
    return sheets;
}

} // namespace lathe
