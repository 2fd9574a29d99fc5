#include "corpus/text_source.h"

#include "base/encoding.h"
#include "base/packing.h"
#include "base/strings.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

constexpr std::array textColumnNames{"text", "sentence", "content"};

TableHints hintsFor(const TextSource& source)
{
    TableHints hints = source.hints;
    if (source.text)
        addKnownColumns(hints, {*source.text});
    else
        hints.knownColumns.assign(textColumnNames.begin(), textColumnNames.end());
    return hints;
}

bool isPlain(const TableLayout& layout)
{
    return layout.format == TableFormat::Delimited && layout.dialect.separator == 0 &&
           !layout.header;
}

std::size_t textColumnOf(const TableReader& table, const TextSource& source)
{
    if (source.text && !isPlain(table.layout()))
        return table.column(*source.text);
    for (const char* name : textColumnNames) {
        if (const auto column = table.findColumn(name))
            return *column;
    }
    if (table.layout().columns.size() == 1)
        return 0;
    throw InputError(table.path().string() + " has the columns " +
                         quotedList(table.layout().columns) + " (read as " +
                         table.layout().describe() +
                         "). Set data.text to the one that holds the text.",
                     "data.text");
}

} // namespace

void TextSource::settleFormat()
{
    if (hints.separator == "auto" && path.extension() == ".tsv") // one column has no tab to detect
        hints.separator = "tab";
    hints.plainLines = (hints.separator == "auto" && !text && !hasTableSuffix(path)) ||
                       (hints.separator == "none" && hints.header != "yes");
}

bool hasTableSuffix(const Path& file)
{
    static const std::set<std::string> suffixes{".csv",    ".tsv",  ".tab",    ".jsonl",
                                                ".ndjson", ".json", ".parquet"};
    const Path name = lowered(file.filename().string());
    return suffixes.contains((name.extension() == ".gz" ? name.stem() : name).extension());
}

TextSource likelyTextSource(const Path& file)
{
    TextSource source{.path = file, .hints = {.plainLines = !hasTableSuffix(file)}};
    TableReader table(file, hintsFor(source));
    if (std::ranges::any_of(textColumnNames,
                            [&](const char* name) { return table.findColumn(name).has_value(); }))
        return source;
    std::vector<std::size_t> bytes(table.layout().columns.size());
    Record row;
    for (int rows = 0; rows < 200 && table.next(row); ++rows) {
        for (std::size_t column = 0; column < bytes.size(); ++column)
            bytes[column] += row.cells[column].size();
    }
    source.text = std::ranges::max_element(bytes) - bytes.begin();
    return source;
}

SourceRow takeSourceRow(std::string_view& batch)
{
    return {unpack<std::int64_t>(batch), unpackText(batch), unpackText(batch)};
}

SourceReader::SourceReader(const TextSource& source, const Progress& progress)
    : m_table(source.path, hintsFor(source), progress), m_text(textColumnOf(m_table, source)),
      m_document(source.document && !isPlain(layout()) ? m_table.column(*source.document)
                                                       : m_table.findColumn("doc_id")),
      m_nameBytes(source.name.size())
{
}

std::string SourceReader::nextBatch(std::size_t bytes, std::int64_t rows)
{
    std::string batch;
    for (Record row; batch.size() < bytes && rows-- > 0 && m_table.next(row); ++m_rows) {
        const std::string& text = row.cells[m_text];
        if (!layout().isText() && validUtf8Length(text) < text.size())
            throw InputError(m_table.placeOf(row) + "the text is not UTF-8.");
        const std::string_view document = m_document ? trimmed(row.cells[*m_document]) : "";
        const bool hasTab = trimmed(text).find('\t') != std::string::npos;
        const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
        m_rowsWithTabs += hasTab ? 1 : 0;
        if (m_swallowingLine == 0 && hasTab && lines > 1 && layout().dialect.separator == '\t')
            m_swallowingLine = row.line;
        constexpr std::size_t bytesOfHashesAndKeys = 190;
        m_diskBytes +=
            3 * text.size() + lines * (bytesOfHashesAndKeys + m_nameBytes + 2 * document.size());
        pack(batch, row.line);
        packText(batch, text);
        packText(batch, document);
    }
    return batch;
}

std::vector<std::string> SourceReader::doubts() const
{
    const std::string file = m_table.path().filename();
    std::vector<std::string> warnings;
    if (m_rows == 0)
        warnings.push_back(file + " has no text.");
    else if (m_rowsWithTabs == m_rows && isPlain(layout()))
        warnings.push_back("Every line of " + file +
                           " has a tab, and is taken whole. If it is a table, "
                           "give the source its text column, as in {path: " +
                           file + ", text: 0}.");
    if (m_swallowingLine > 0)
        warnings.push_back(
            file + ", line " + std::to_string(m_swallowingLine) +
            ": a quote opens a cell that runs over lines with tabs. If those are rows, "
            "set data.quotes to false.");
    return warnings;
}

} // namespace lathe
