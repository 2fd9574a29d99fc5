#include "data/tables/table_layout.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>

namespace lathe {
namespace {

Message describeSeparator(char separator)
{
    switch (separator) {
    case '\0':
        return msg("plain lines");
    case ',':
        return msg("comma-separated");
    case '\t':
        return msg("tab-separated");
    case ';':
        return msg("semicolon-separated");
    case '|':
        return msg("bar-separated");
    case ' ':
        return msg("space-separated");
    default:
        return msg("%1-separated", separatorName(separator));
    }
}

} // namespace

TableHints TableHints::forOtherTable() const
{
    return {.encoding = encoding,
            .dateOrder = dateOrder,
            .sheet = sheet,
            .member = member,
            .rules = rules,
            .asks = asks,
            .answers = std::make_shared<const TableHints>(*this)};
}

bool TableHints::takeAnswer(const std::string& key)
{
    const auto takes = [&](const char* name, auto field) {
        return key == name && std::exchange(this->*field, *answers.*field) != *answers.*field;
    };
    return answers && (takes("data.header", &TableHints::header) ||
                       takes("data.separator", &TableHints::separator) ||
                       takes("data.row_names", &TableHints::rowNames) ||
                       takes("data.skip_lines", &TableHints::skipLines));
}

const std::vector<std::pair<std::string, char>>& separatorNames()
{
    static const std::vector<std::pair<std::string, char>> names{
        {"comma", ','}, {"tab", '\t'},  {"semicolon", ';'},
        {"bar", '|'},   {"space", ' '}, {"none", '\0'}};
    return names;
}

std::string separatorName(char separator)
{
    const auto found =
        std::ranges::find(separatorNames(), separator, &std::pair<std::string, char>::second);
    return found != separatorNames().end() ? found->first : inQuotes({&separator, 1});
}

Message placeInTable(const Path& file, std::int64_t line, bool hasLines)
{
    return hasLines ? msg("%1, line %2", file, line) : msg("%1, row %2", file, line);
}

bool TableLayout::isIndex(std::size_t column) const
{
    return std::ranges::binary_search(indexColumns, column);
}

bool TableLayout::isText() const
{
    return format == TableFormat::Delimited || format == TableFormat::TimeSeries || isJson();
}

bool TableLayout::isJson() const
{
    return format == TableFormat::JsonLines || format == TableFormat::JsonArray;
}

Message TableLayout::formatName() const
{
    const std::array names{msg("delimited text"), msg("JSON Lines"),          msg("Parquet"),
                           msg("NumPy array"),    msg("UCR/UEA time series"), msg("JSON array"),
                           msg("workbook")};
    return names[static_cast<std::size_t>(format)];
}

std::string TableLayout::separatorName() const
{
    return lathe::separatorName(dialect.separator);
}

Message TableLayout::placeName(std::int64_t line) const
{
    return isText() ? msg("line %1", line) : msg("row %1", line);
}

Message TableLayout::describe() const
{
    const bool delimited = format == TableFormat::Delimited;
    std::vector<Message> facts{delimited ? describeSeparator(dialect.separator) : formatName()};
    if (!compression.empty())
        facts.push_back(verbatim(compression));
    if (parts.size() > 1)
        facts.push_back(countOf(std::ssize(parts), "part"));
    if (format == TableFormat::Workbook)
        facts.push_back(msg("sheet %1", inQuotes(sheet)));
    if (isText())
        facts.push_back(verbatim(encoding));
    if (!lineEnds.empty() && lineEnds != verbatim("LF"))
        facts.push_back(msg("%1 line ends", lineEnds));
    if (decimal == DecimalMark::Comma)
        facts.push_back(msg("decimal commas"));
    if (delimited && header)
        facts.push_back(msg("header on line %1", firstLine));
    else if (format == TableFormat::Workbook && header)
        facts.push_back(msg("header in row %1", firstLine));
    else if (!header)
        facts.push_back(firstLine > 1 ? msg("no header, rows from line %1", firstLine)
                                      : msg("no header"));
    return commaList(std::move(facts));
}

} // namespace lathe
