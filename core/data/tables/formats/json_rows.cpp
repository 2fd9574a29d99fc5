#include "data/tables/row_source.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/formats/json_objects.h"

#include <simdjson.h>

#include <unordered_map>

namespace lathe {
namespace {

// A row has a cell for each key of the whole file, so the cost follows rows times keys.
constexpr std::int64_t jsonCellsAlwaysRead = 20'000'000;
constexpr std::int64_t maxJsonCellsPerValue = 100;

/// A JSON value as the text of a cell. Numbers keep their spelling, and Python's Infinity is
/// accepted. Its NaN is a missing value, like null.
std::string_view jsonCell(simdjson::ondemand::value& value, DataRules rules)
{
    const std::string_view token = trimmed(value.raw_json_token());
    if (token.starts_with('"'))
        return value.get_string();
    if (token.starts_with('[') || token.starts_with('{'))
        return trimmed(simdjson::to_json_string(value).value());
    if (token != "null" && token != "true" && token != "false" && !parseNumber(token))
        throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
    const bool isNan = token.size() <= 4 && lowered(token).ends_with("nan");
    return token == "null" || (isNan && rules == DataRules::Current) ? "" : token;
}

/// Whether a file's only object is a whole table, stored by columns or wrapping a list of rows,
/// rather than one row.
bool wrapsTable(const Record& object)
{
    const auto isNested = [](const std::string& cell) {
        return cell.starts_with('{') || cell.starts_with('[');
    };
    const auto listsRows = [&](const std::string& cell) {
        return cell.starts_with('[') && isNested(std::string(trimmed(cell.substr(1))));
    };
    return std::ranges::all_of(object.cells, isNested) ||
           std::ranges::any_of(object.cells, listsRows);
}

/// Reads one JSON object as each row. The columns are all keys, in order of appearance.
class JsonRows : public RowSource {
public:
    bool next(Record& row) override
    {
        if (!nextObject(m_object))
            return false;
        row = {.cells = std::vector<std::string>(layout.columns.size()),
               .line = m_object.line,
               .fault = m_object.fault};
        parse(row);
        return true;
    }

protected:
    explicit JsonRows(DataRules rules) : m_rules(rules) {}

    virtual void restart() = 0;
    virtual bool nextObject(Record& object) = 0;
    virtual bool isInArray() const { return false; }

    /// Collects the keys of the whole file as its columns, then rewinds it.
    void findColumns(const Path& path)
    {
        restart();
        Record row;
        std::int64_t rows = 0;
        for (; layout.columns.size() <= maxColumns && nextObject(m_object); ++rows) {
            row.fault = m_object.fault;
            parse(row);
            if (!row.fault.empty())
                throw InputError(msg("%1, line %2: %3.", path, m_object.line, row.fault));
        }
        if (rows == 0)
            throw EmptyTable(msg("%1 is empty.", path));
        if (m_rules == DataRules::Current && layout.columns.size() <= maxColumns)
            requireTableShape(path, rows, row);
        layout.header = true;
        blankRows = 0;
        restart();
    }

private:
    void requireTableShape(const Path& path, std::int64_t rows, const Record& last) const
    {
        const std::int64_t cells = rows * std::ssize(layout.columns);
        if (cells > jsonCellsAlwaysRead && cells > maxJsonCellsPerValue * m_values)
            throw InputError(msg("%1 has %2 and %3, most of which each row lacks. The limit is %4 "
                                 "cells, or %5 for each value.",
                                 path, countOf(rows, "row"),
                                 countOf(std::ssize(layout.columns), "key"), jsonCellsAlwaysRead,
                                 maxJsonCellsPerValue));
        const std::string name = lowered(path.filename().string());
        const bool mayBeRow = isInArray() || name.starts_with("part") ||
                              name.find("jsonl") != name.npos || name.find("ndjson") != name.npos;
        if (rows == 1 && !mayBeRow && !last.cells.empty() && wrapsTable(last))
            throw InputError(
                msg("%1 is one JSON object that holds others. Save an array with an object for "
                    "each row, as pandas does with to_json(orient='records').",
                    path));
    }

    void parse(Record& row)
    {
        try {
            if (row.fault.empty())
                parseFields(row);
        } catch (const simdjson::simdjson_error&) {
            row.fault = msg("this is not one whole JSON object");
        }
    }

    void parseFields(Record& row)
    {
        std::string& text = m_object.cells[0];
        text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
        simdjson::ondemand::document document =
            m_parser.iterate(text.data(), text.size(), text.capacity());
        ++m_objects;
        for (simdjson::ondemand::field field : document.get_object()) {
            if (layout.columns.size() > maxColumns)
                return; // the table is refused
            const std::string_view key = field.unescaped_key();
            const auto [found, added] = m_keys.try_emplace(std::string(key), Key{m_keys.size()});
            if (added) {
                layout.columns.emplace_back(key);
                row.cells.emplace_back();
            }
            if (std::exchange(found->second.lastObject, m_objects) == m_objects)
                row.fault = msg("the key %1 is there twice", inQuotes(key));
            row.cells[found->second.column] = jsonCell(field.value(), m_rules);
            ++m_values;
        }
        if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
            row.fault = msg("something follows the object; write one on each line");
    }

    struct Key {
        std::size_t column = 0;
        std::int64_t lastObject = 0; ///< m_objects when the key was last seen
    };

    DataRules m_rules;
    simdjson::ondemand::parser m_parser;
    Record m_object;
    std::unordered_map<std::string, Key> m_keys;
    std::int64_t m_objects = 0;
    std::int64_t m_values = 0;
};

class JsonLinesRows final : public JsonRows {
public:
    JsonLinesRows(RecordReader reader, const TableHints& hints)
        : JsonRows(hints.rules), m_reader(std::move(reader))
    {
        findColumns(m_reader.path());
        layout.format = TableFormat::JsonLines;
        layout.encoding = m_reader.encoding();
        layout.lineEnds = m_reader.lineEnds();
    }

private:
    void restart() override { m_reader.restart({.dropsMarks = true}); }

    bool nextObject(Record& object) override
    {
        for (; m_reader.nextLine(object); ++blankRows) {
            if (!object.isBlank())
                return true;
        }
        return false;
    }

    RecordReader m_reader;
};

class JsonArrayRows final : public JsonRows {
public:
    JsonArrayRows(TextFile file, const TableHints& hints)
        : JsonRows(hints.rules), m_reader(std::move(file))
    {
        findColumns(m_reader.path());
        layout.format = TableFormat::JsonArray;
        layout.encoding = m_reader.encoding();
    }

private:
    void restart() override { m_reader.restart(); }
    bool nextObject(Record& object) override { return m_reader.next(object); }
    bool isInArray() const override { return m_reader.metArray(); }

    JsonObjectReader m_reader;
};

} // namespace

std::unique_ptr<RowSource> openJsonLines(RecordReader reader, const TableHints& hints)
{
    return std::make_unique<JsonLinesRows>(std::move(reader), hints);
}

std::unique_ptr<RowSource> openJsonArray(TextFile file, const TableHints& hints)
{
    return std::make_unique<JsonArrayRows>(std::move(file), hints);
}

} // namespace lathe
