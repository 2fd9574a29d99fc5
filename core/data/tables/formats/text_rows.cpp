#include "data/tables/row_source.h"

#include "base/strings.h"
#include "data/tables/table_decoding.h"

namespace lathe {
namespace {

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

/// The first three characters of a text that are not white space.
std::string firstTokens(TextFile& file)
{
    std::string tokens;
    for (const char letter : file.read()) {
        if (tokens.size() == 3)
            break;
        if (std::string_view(" \t\r\n").find(letter) == std::string_view::npos)
            tokens += letter;
    }
    file.rewind();
    return tokens;
}

} // namespace

std::unique_ptr<RowSource> openTextRows(std::unique_ptr<ByteStream> bytes, const TableHints& hints)
{
    TextFile file = decodedText(std::move(bytes), hints);
    const std::string name = lowered(file.path().filename().string());
    const bool isJsonByName = hints.isCurrent() && name.find(".json") != std::string::npos;
    const bool mayBeOther = (hints.separator == "auto" && !hints.skipLines) || isJsonByName;
    const std::string tokens = mayBeOther && hints.isCurrent() ? firstTokens(file) : "";
    if (tokens == "[{\"" || tokens == "[{}" || (isJsonByName && tokens.starts_with('[')))
        return openJsonArray(std::move(file), hints);

    RecordReader reader(std::move(file));
    const std::string start = mayBeOther ? firstContent(reader) : "";
    const bool opensObject =
        start == "{" || (start.starts_with('{') && trimmed(start.substr(1)).starts_with('"'));
    if (hints.plainLines && !opensObject)
        return openLineRows(std::move(reader), hints);
    if (start == "{") // objects over several lines each, as jq prints them
        return openJsonArray(std::move(reader).release(), hints);
    if (start.starts_with("<?xml") || start.starts_with("<!doctype") || start.starts_with("<html"))
        throw InputError(msg("%1 is XML or a web page. Export its table as CSV.", reader.path()));
    if (start.starts_with("@relation"))
        throw InputError(
            msg("%1 is an ARFF file. Set data.skip_lines to the number of its @data line.",
                reader.path()));
    if (opensObject && start.find("}\t") == std::string::npos)
        return openJsonLines(std::move(reader), hints);
    for (const char* key : {"@problemname", "@timestamps ", "@univariate ", "@classlabel "}) {
        if (start.starts_with(key))
            return openTimeSeriesRows(std::move(reader));
    }
    return openDelimitedRows(std::move(reader), hints);
}

} // namespace lathe
