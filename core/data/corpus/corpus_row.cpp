#include "data/corpus/corpus_row.h"

#include "base/encoding.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/corpus/file_cursor.h"

#include <simdjson.h>

#include <algorithm>

namespace lathe {
namespace {

constexpr std::array<std::string_view, 3> rowKeys{"text", "text_hash", "source"};
using RowValues = std::array<std::optional<std::string_view>, rowKeys.size()>;

/// Validates a JSON value, since simdjson's on-demand parser checks only what is accessed. NaN and
/// very long integers, which Python writes, are accepted.
void requireJson(simdjson::ondemand::value value, int depth)
{
    const std::string_view token = trimmed(value.raw_json_token());
    if (depth > maxValueDepth)
        throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
    if (token.starts_with('{')) {
        for (simdjson::ondemand::field field : value.get_object())
            requireJson(field.value(), depth + 1);
    } else if (token.starts_with('[')) {
        for (const simdjson::ondemand::value item : value.get_array())
            requireJson(item, depth + 1);
    } else if (!token.starts_with('"') && token != "null" && token != "true" && token != "false" &&
               !parseNumber(token)) {
        throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
    }
}

RowValues readRowValues(simdjson::ondemand::document document)
{
    RowValues values;
    for (simdjson::ondemand::field field : document.get_object()) {
        const auto* key = std::ranges::find(rowKeys, std::string_view(field.unescaped_key()));
        if (key == rowKeys.end()) {
            requireJson(field.value(), 1);
            continue;
        }
        auto& value = values[key - rowKeys.begin()];
        if (field.value().type() == simdjson::ondemand::json_type::string)
            value = std::string_view(field.value().get_string());
        else
            value.reset();
    }
    if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
        throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
    return values;
}

} // namespace

struct CorpusRowParser::Buffers {
    simdjson::ondemand::parser parser;
    std::string line;
};

CorpusRowParser::CorpusRowParser() : m_buffers(std::make_unique<Buffers>()) {}

CorpusRowParser::~CorpusRowParser() = default;

CorpusRow CorpusRowParser::parse(std::string_view line)
{
    std::string& padded = m_buffers->line = line.substr(markLength(line));
    padded.reserve(padded.size() + simdjson::SIMDJSON_PADDING);
    RowValues values;
    try {
        values = readRowValues(
            m_buffers->parser.iterate(padded.data(), padded.size(), padded.capacity()));
    } catch (const simdjson::simdjson_error&) {
        if (trimmed(line).empty())
            return {.fault = msg("the line is blank")};
        return {.fault = validUtf8Length(line) < line.size()
                             ? msg("the line is not UTF-8")
                             : msg("this is not one whole JSON object")};
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!values[i])
            return {.fault = msg("%1 is missing, or is not a string", rowKeys[i])};
    }
    CorpusRow row{*values[0], *values[2]};
    if (row.text.empty())
        row.fault = msg("the text is empty");
    else if (row.text.find('\n') != row.text.npos || row.text.find('\r') != row.text.npos)
        row.fault = msg("the text holds a line break");
    else if (hashOf(row.text) != *values[1])
        row.fault = msg("text_hash is not the SHA-256 of the text");
    return row;
}

} // namespace lathe
