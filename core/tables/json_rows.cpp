#include "tables/row_source.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <simdjson.h>

#include <unordered_map>

namespace lathe {
namespace {

/// Numbers keep their spelling, and the NaN and Infinity that Python writes pass as numbers.
std::string_view jsonCell(simdjson::ondemand::value& value)
{
    const std::string_view token = trimmed(value.raw_json_token());
    if (token.starts_with('"'))
        return value.get_string();
    if (token.starts_with('[') || token.starts_with('{'))
        return trimmed(simdjson::to_json_string(value).value());
    if (token != "null" && token != "true" && token != "false" && !parseNumber(token))
        throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
    return token == "null" ? "" : token;
}

/// One object on each line. The columns are the keys of all of them, in the order of appearance.
class JsonRows : public RowSource {
public:
    explicit JsonRows(RecordReader reader) : m_reader(std::move(reader))
    {
        m_reader.restart({});
        Record row;
        while (layout.columns.size() <= maxColumns && JsonRows::next(row) && row.fault.empty()) {
        }
        if (!row.fault.empty())
            throw InputError(m_reader.path().string() + ", line " + std::to_string(row.line) +
                             ": " + row.fault + ".");
        layout.format = TableFormat::JsonLines;
        layout.encoding = m_reader.encoding();
        layout.lineEnds = m_reader.lineEnds();
        layout.header = true;
        blankRows = 0;
        m_reader.restart({});
    }

    bool next(Record& row) override
    {
        for (;; ++blankRows) {
            if (!m_reader.nextLine(m_line))
                return false;
            if (!m_line.isBlank())
                break;
        }
        row = {.cells = std::vector<std::string>(layout.columns.size()),
               .line = m_line.line,
               .fault = m_line.fault};
        try {
            if (row.fault.empty())
                parse(row);
        } catch (const simdjson::simdjson_error&) {
            row.fault = "this is not one whole JSON object";
        }
        return true;
    }

private:
    void parse(Record& row)
    {
        std::string& line = m_line.cells[0];
        line.reserve(line.size() + simdjson::SIMDJSON_PADDING);
        simdjson::ondemand::document document =
            m_parser.iterate(line.data(), line.size(), line.capacity());
        std::vector<bool> filled(row.cells.size());
        for (simdjson::ondemand::field field : document.get_object()) {
            if (layout.columns.size() > maxColumns)
                return; // the table is refused
            const std::string_view key = field.unescaped_key();
            const auto [column, added] = m_columns.emplace(key, m_columns.size());
            if (added) {
                layout.columns.emplace_back(key);
                row.cells.emplace_back();
                filled.push_back(false);
            }
            if (filled[column->second])
                row.fault = "the key " + inQuotes(key) + " is there twice";
            filled[column->second] = true;
            row.cells[column->second] = jsonCell(field.value());
        }
        if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
            row.fault = "something follows the object; write one on each line";
    }

    simdjson::ondemand::parser m_parser;
    RecordReader m_reader;
    Record m_line;
    std::unordered_map<std::string, std::size_t> m_columns;
};

} // namespace

std::unique_ptr<RowSource> openJsonRows(RecordReader reader)
{
    return std::make_unique<JsonRows>(std::move(reader));
}

} // namespace lathe
