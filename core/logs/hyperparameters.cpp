#include "logs/hyperparameters.h"

#include "base/encoding.h"
#include "base/numbers.h"
#include <cmath>

namespace lathe {

void addParameters(Json& parameters, const Json& tree, const std::string& prefix)
{
    if (!tree.is_object())
        return;
    for (const auto& [key, value] : tree.items()) {
        if (prefix.size() + key.size() > longestParameterName)
            continue;
        if (value.is_object())
            addParameters(parameters, value, prefix + key + ".");
        else if (parameters.size() < mostParameters)
            parameters[prefix + key] = value.is_number_float() ? numberOrWord(value) : value;
    }
}

Json parsePythonJson(std::string_view text, const std::string& origin)
{
    std::string strict;
    strict.reserve(text.size());
    for (bool quoted = false; !text.empty();) {
        std::size_t length = quoted && text[0] == '\\' ? 2 : 1;
        quoted = quoted != (text[0] == '"');
        bool bare = false;
        for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
            if (!quoted && text.starts_with(word))
                std::tie(length, bare) = std::pair(word.size(), true);
        }
        strict.append(bare ? "\"" : "").append(text.substr(0, length)).append(bare ? "\"" : "");
        text.remove_prefix(std::min(length, text.size()));
    }
    return parseJson(strict, origin);
}

Json parametersInJson(std::string_view text)
{
    try {
        return parsePythonJson(text, "");
    } catch (const InputError&) {
        return Json::object(); // it is some other text under that tag
    }
}

} // namespace lathe
