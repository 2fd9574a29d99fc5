#include "base/json.h"

#include "base/numbers.h"
#include "base/size_limit.h"

#include <cmath>
#include <unordered_map>

namespace lathe {
namespace {

constexpr std::size_t maxJsonValues = 10'000'000;

/// The message of a nlohmann::json exception, without its error number.
std::string causeOf(const Json::exception& error)
{
    const std::string_view message = error.what();
    return std::string(message.substr(message.find(']') + 2, 200));
}

/// Builds a Json from parser events in linear time. nlohmann::json's own builders take quadratic
/// time over the keys of an object and, when they limit the depth, over the objects of a list.
class JsonBuilder : public Json::json_sax_t {
public:
    explicit JsonBuilder(Message origin) : m_origin(std::move(origin)) {}

    Json takeResult() { return std::move(m_open.front().values.front()); }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(std::int64_t value) override { return add(value); }
    bool number_unsigned(std::uint64_t value) override { return add(value); }
    bool number_float(double value, const std::string&) override { return add(value); }
    bool string(std::string& value) override { return add(std::move(value)); }
    bool binary(Json::binary_t& value) override { return add(std::move(value)); }
    bool start_array(std::size_t) override { return open(); }
    bool start_object(std::size_t) override { return open(); }
    bool end_array() override { return close(std::move(m_open.back().values)); }

    bool key(std::string& name) override
    {
        m_open.back().keys.push_back(std::move(name));
        return true;
    }

    /// A repeated key keeps its first position and takes its last value.
    bool end_object() override
    {
        Container& container = m_open.back();
        Json::object_t object;
        object.reserve(container.keys.size());
        std::unordered_map<std::string_view, std::size_t> places;
        for (std::size_t i = 0; i < container.keys.size(); ++i) {
            const auto [place, isNew] = places.try_emplace(container.keys[i], object.size());
            if (isNew)
                object.emplace_back(container.keys[i], nullptr);
            object.data()[place->second].second = std::move(container.values[i]);
        }
        return close(std::move(object));
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override
    {
        throw InputError(msg("%1 is not valid JSON: %2.", m_origin, causeOf(error)));
    }

private:
    struct Container {
        std::vector<std::string> keys;
        Json::array_t values;
    };

    bool open()
    {
        if (std::ssize(m_open) > maxValueDepth)
            throw InputError(
                msg("%1: values are nested more than %2 deep.", m_origin, maxValueDepth));
        m_open.emplace_back();
        return true;
    }

    bool close(Json value)
    {
        m_open.pop_back();
        return add(std::move(value));
    }

    bool add(Json value)
    {
        if (++m_values > maxJsonValues)
            throw InputError(
                msg("%1 holds more than %2 values, which is the most that Lathe reads of JSON.",
                    m_origin, maxJsonValues));
        m_open.back().values.push_back(std::move(value));
        return true;
    }

    Message m_origin;
    std::vector<Container> m_open{1}; ///< the unclosed containers; the first holds the result
    std::size_t m_values = 0;
};

} // namespace

Json parseJson(std::string_view text, const MessageArgument& origin)
{
    JsonBuilder builder(origin.message);
    Json::sax_parse(text, &builder);
    return builder.takeResult();
}

Json readJsonFile(const Path& path)
{
    requireSmallFile(path);
    return parseJson(readFile(path), path);
}

Json readJsonIfWhole(const Path& path)
{
    try {
        return readJsonFile(path);
    } catch (const InputError&) {
        return nullptr;
    }
}

std::string dumpJson(const Json& value, int indent)
{
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void writeJsonFile(const Path& path, const Json& value, Sync sync)
{
    replaceFile(path, dumpJson(value) + "\n", sync);
}

InputError damagedValue(const Path& origin, const Json::exception& error)
{
    return InputError(msg("%1 is damaged: %2.", origin, causeOf(error)));
}

void requireVersion(const Json& value, int newest, const Path& origin)
{
    const auto version = value.find("version");
    if (version == value.end() || !version->is_number_integer() || *version < 1)
        throw InputError(msg("%1 has no format version.", origin));
    if (*version > newest)
        throw InputError(msg("%1 has format version %2, which only a newer Lathe reads.", origin,
                             version->dump()));
}

Json messageAsJson(const Message& message)
{
    if (message.kind() == Message::Kind::Verbatim)
        return message.text();
    Json value{{message.kind() == Message::Kind::List ? "joiner" : "key", message.text()}};
    for (const Message& argument : message.arguments())
        value["arguments"].push_back(messageAsJson(argument));
    return value;
}

Message messageFromJson(const Json& value)
{
    if (value.is_string())
        return verbatim(value.get<std::string>());
    std::vector<Message> arguments;
    for (const Json& argument : value.value("arguments", Json::array()))
        arguments.push_back(messageFromJson(argument));
    const bool isList = value.contains("joiner");
    return {isList ? Message::Kind::List : Message::Kind::Template,
            value.at(isList ? "joiner" : "key").get<std::string>(), std::move(arguments)};
}

Json numberOrWord(double value)
{
    return std::isfinite(value) ? Json(value) : Json(formatNumber(value));
}

} // namespace lathe
