#include "tables/table_layout.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>

namespace lathe {

std::optional<Encoding> TableHints::knownEncoding() const
{
    using enum Encoding;
    for (const Encoding each : {Utf8, Utf16Little, Utf16Big, Windows1252}) {
        if (lowered(encodingName(each)) == encoding)
            return each;
    }
    return std::nullopt;
}

const std::vector<std::pair<std::string, char>>& separatorNames()
{
    static const std::vector<std::pair<std::string, char>> names{
        {"comma", ','}, {"tab", '\t'},  {"semicolon", ';'},
        {"bar", '|'},   {"space", ' '}, {"none", '\0'}};
    return names;
}

std::string TableLayout::formatName() const
{
    constexpr std::array names{"delimited text", "JSON Lines", "Parquet", "NumPy array",
                               "UCR/UEA time series"};
    return names[static_cast<std::size_t>(format)];
}

std::string TableLayout::separatorName() const
{
    const auto found = std::ranges::find(separatorNames(), dialect.separator,
                                         &std::pair<std::string, char>::second);
    return found != separatorNames().end() ? found->first : inQuotes({&dialect.separator, 1});
}

std::string TableLayout::placeName(std::int64_t line) const
{
    return (isText() ? "line " : "row ") + std::to_string(line);
}

std::string TableLayout::describe() const
{
    const bool delimited = format == TableFormat::Delimited;
    std::vector<std::string> facts{!delimited               ? formatName()
                                   : dialect.separator == 0 ? "plain lines"
                                                            : separatorName() + "-separated"};
    if (gzipped)
        facts.emplace_back("gzip");
    if (isText())
        facts.emplace_back(encodingName(encoding));
    if (!lineEnds.empty() && lineEnds != "LF")
        facts.push_back(lineEnds + " line ends");
    if (decimal == DecimalMark::Comma)
        facts.emplace_back("decimal commas");
    if (delimited && header)
        facts.push_back("header on line " + std::to_string(firstLine));
    else if (!header)
        facts.push_back(firstLine > 1 ? "no header, rows from line " + std::to_string(firstLine)
                                      : "no header");
    return joined(facts, ", ");
}

std::vector<std::string> TableLayout::doubts(const std::string& fileName) const
{
    std::vector<std::string> warnings;
    if (separatorIsGuess)
        warnings.push_back(
            fileName + " is taken as " + separatorName() +
            "-separated, but another separator fits too. Set data.separator if that is wrong.");
    if (headerIsGuess)
        warnings.push_back("The first row of " + fileName + " is taken as " +
                           (header ? "a header" : "data") + ". Set data.header if that is wrong.");
    if (hasRowNames)
        warnings.push_back("The header of " + fileName +
                           " is one name short, so the first column is taken as row names. Mend "
                           "the header if that is wrong.");
    if (!doubtfulNumber.empty())
        warnings.push_back("In " + fileName + ", " + inQuotes(doubtfulNumber) + " is taken as " +
                           formatNumber(parseCellNumber(doubtfulNumber, decimal).value()) +
                           ". Set data.decimal if that is wrong.");
    return warnings;
}

} // namespace lathe
