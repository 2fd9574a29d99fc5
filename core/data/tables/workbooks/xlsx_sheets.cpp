#include "data/tables/workbooks/workbook.h"

#include "base/numbers.h"
#include "base/size_limit.h"
#include "base/strings.h"
#include "data/tables/expansion_limit.h"
#include "data/tables/workbooks/xlsx_formats.h"

#include <utf8proc.h>

#include <charconv>
#include <deque>
#include <map>

namespace lathe {
namespace {

/// Decodes escapes such as "_x000D_", which Excel writes for characters that XML cannot hold.
std::string withoutEscapes(std::string text)
{
    if (text.find("_x") == text.npos)
        return text;
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::uint16_t code = 0;
        const char* start = text.data() + at;
        if (at + 6 < text.size() && start[0] == '_' && start[1] == 'x' && start[6] == '_' &&
            std::from_chars(start + 2, start + 6, code, 16).ptr == start + 6 && code != 0 &&
            utf8proc_codepoint_valid(code)) {
            std::array<utf8proc_uint8_t, 4> bytes{};
            plain.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
            at += 6;
        } else {
            plain += text[at];
        }
    }
    return plain;
}

/// The text of all runs of a rich string, without phonetic readings (furigana).
std::string readRichText(XmlReader& xml)
{
    std::string text;
    for (const int depth = xml.depth(); xml.nextChild(depth);) {
        if (xml.name() == "t")
            xml.append(text, xml.readText());
        for (const bool isRun = xml.name() == "r"; isRun && xml.nextChild(depth + 1);) {
            if (xml.name() == "t")
                xml.append(text, xml.readText());
        }
    }
    return withoutEscapes(std::move(text));
}

struct Relationship {
    std::string type; ///< the last segment of the type's URI
    std::string target;
};

/// What all sheets of a workbook share.
struct XlsxBook {
    ZipArchive zip;
    Progress progress;
    XlsxFormats formats = {};
    std::deque<std::string> strings = {};

    std::unique_ptr<ByteStream> open(const std::string& name) const
    {
        const ZipArchive::Entry* entry = zip.find(name);
        if (entry == nullptr)
            throw unreadable(zip.path(), msg("it lacks %1", inQuotes(name)));
        return zip.open(*entry);
    }

    /// The relationships of one file in the zip, by id. An empty `file` means the zip itself.
    std::map<std::string, Relationship> relationshipsOf(const Path& file) const
    {
        std::map<std::string, Relationship> found;
        XmlReader xml(open(file.parent_path() / "_rels" / (file.filename().string() + ".rels")));
        while (xml.nextElement()) {
            const Path target =
                ("/" / file.parent_path() / xml.attribute("Target")).lexically_normal();
            found[std::string(xml.attribute("Id"))] = {Path(xml.attribute("Type")).filename(),
                                                       target.relative_path()};
            requireFewSheets(found.size(), zip.path());
        }
        return found;
    }

    void readStrings(const std::string& name)
    {
        constexpr std::size_t bytesOfEmptyString = 48;
        XmlReader xml(open(name));
        std::uint64_t bytes = 0;
        for (xml.nextElement(); xml.nextChild(0);) {
            progress.throwIfStopped();
            if (xml.name() == "si")
                bytes += bytesOfEmptyString + strings.emplace_back(readRichText(xml)).capacity();
            if (bytes > maxWholeFileBytes)
                throw InputError(msg(
                    "%1 has more than %2 of different texts, which is the limit. Save it as CSV.",
                    zip.path(), formatBytes(maxWholeFileBytes)));
        }
    }
};

class XlsxCursor {
public:
    XlsxCursor(std::shared_ptr<const XlsxBook> book, const std::string& name)
        : m_book(std::move(book)), m_xml(m_book->open(name))
    {
        for (m_xml.nextElement(); !m_inData && m_xml.nextChild(0);)
            m_inData = m_xml.name() == "sheetData";
    }

    bool next(Record& row)
    {
        while (m_inData && m_xml.nextChild(1)) {
            m_book->progress.throwIfStopped();
            const std::int64_t number = parseInteger(m_xml.attribute("r")).value_or(0);
            row.line = m_line = number > m_line && number <= maxSheetRows ? number : m_line + 1;
            SheetRow cells(row);
            for (std::uint64_t column = 0; m_xml.nextChild(2); ++column) {
                column = columnOf(m_xml.attribute("r"), column);
                readCell(cells, column);
            }
            if (!row.fault.empty() || !row.isBlank())
                return true;
        }
        // Read to the end of the entry, where libzip verifies its checksum.
        for (m_inData = false; m_xml.nextElement();) {
        }
        return false;
    }

private:
    static std::uint64_t columnOf(std::string_view reference, std::uint64_t otherwise)
    {
        std::uint64_t column = 0;
        for (const char letter : reference.substr(0, 6)) {
            if (letter >= 'A' && letter <= 'Z')
                column = column * 26 + static_cast<std::uint64_t>(letter - 'A' + 1);
        }
        return column == 0 ? otherwise : column - 1;
    }

    void readCell(SheetRow& cells, std::uint64_t column)
    {
        const std::string type(m_xml.attribute("t"));
        const auto style = static_cast<std::size_t>(parseInteger(m_xml.attribute("s")).value_or(0));
        std::string value;
        bool isFormula = false;
        while (m_xml.nextChild(3)) {
            isFormula = isFormula || m_xml.name() == "f";
            if (m_xml.name() == "v")
                value = m_xml.readText();
            else if (m_xml.name() == "is")
                value = readRichText(m_xml);
        }
        if (value.empty() && isFormula && type != "str")
            cells.refuseFormula(column);
        else if (!value.empty())
            cells.set(column, textOf(type, value, style));
    }

    std::string textOf(const std::string& type, const std::string& value, std::size_t style) const
    {
        if (type.empty() || type == "n")
            return m_book->formats.textOf(value, style);
        if (type == "b")
            return value == "0" || value == "false" ? "false" : "true";
        if (type == "d")
            return sheetDate(value);
        if (type != "s")
            return type == "str" ? withoutEscapes(value) : value;
        const std::int64_t index = parseInteger(value).value_or(-1);
        if (index < 0 || index >= std::ssize(m_book->strings))
            throw unreadable(m_book->zip.path(), msg("a cell names a text that is not there"));
        return m_book->strings[static_cast<std::size_t>(index)];
    }

    std::shared_ptr<const XlsxBook> m_book;
    XmlReader m_xml;
    bool m_inData = false;
    std::int64_t m_line = 0;
};

} // namespace

std::vector<Sheet> sheetsOfXlsx(const ZipArchive& zip, const Progress& progress)
{
    const auto book = std::make_shared<XlsxBook>(XlsxBook{zip, progress});
    Path main;
    for (const auto& [id, related] : book->relationshipsOf("")) {
        if (related.type == "officeDocument")
            main = related.target;
    }
    if (!main.filename().string().starts_with("workbook") || main.extension() != ".xml")
        throw InputError(msg("%1 is an Office document, but not an .xlsx workbook. Save it as one.",
                             zip.path()));
    auto relationships = book->relationshipsOf(main);
    for (const auto& [id, related] : relationships) {
        if (related.type == "sharedStrings" && book->strings.empty() && zip.find(related.target))
            book->readStrings(related.target);
        if (related.type == "styles" && zip.find(related.target)) {
            XmlReader styles(book->open(related.target));
            book->formats.read(styles);
        }
    }
    std::vector<Sheet> sheets;
    for (XmlReader xml(book->open(main)); xml.nextElement();) {
        if (const std::string_view old = xml.attribute("date1904"); !old.empty())
            book->formats.setStartsIn1904(old == "1" || old == "true");
        if (xml.name() != "sheet")
            continue;
        const std::string target = relationships[std::string(xml.attribute("id"))].target;
        const auto open = [book, target]() -> SheetCursor {
            return [cursor = std::make_shared<XlsxCursor>(book, target)](Record& row) {
                return cursor->next(row);
            };
        };
        const auto hasData = [open] {
            Record row;
            return open()(row);
        };
        const std::string_view state = xml.attribute("state");
        sheets.push_back({withoutEscapes(std::string(xml.attribute("name"))),
                          !state.empty() && state != "visible", hasData, open});
        requireFewSheets(sheets.size(), zip.path());
    }
    return sheets;
}

} // namespace lathe
