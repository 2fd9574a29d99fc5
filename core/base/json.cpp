#include "base/json.h"

namespace lathe {
namespace {

/// The library's message without its error number.
std::string causeOf(const Json::exception& error)
{
    const std::string_view message = error.what();
    return std::string(message.substr(message.find(']') + 2, 200));
}

} // namespace

Json parseJson(std::string_view text, const std::string& origin)
{
    const auto limitDepth = [&](int depth, Json::parse_event_t, const Json&) {
        if (depth > maxValueDepth)
            throw InputError(origin + ": values are nested more than " +
                             std::to_string(maxValueDepth) + " deep.");
        return true;
    };
    try {
        return Json::parse(text, limitDepth);
    } catch (const Json::exception& error) {
        throw InputError(origin + " is not valid JSON: " + causeOf(error) + ".");
    }
}

Json readJsonFile(const Path& path)
{
    return parseJson(readFile(path), path);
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
    return InputError(origin.string() + " is damaged: " + causeOf(error) + ".");
}

void requireVersion(const Json& value, int newest, const Path& origin)
{
    const auto version = value.find("version");
    if (version == value.end() || !version->is_number_integer() || *version < 1)
        throw InputError(origin.string() + " has no format version.");
    if (*version > newest)
        throw InputError(origin.string() + " has format version " + version->dump() +
                         ", which only a newer Lathe reads.");
}

} // namespace lathe
