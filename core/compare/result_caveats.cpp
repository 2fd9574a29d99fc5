#include "compare/result_caveats.h"

#include "base/numbers.h"
#include "data/datasets/splits.h"

#include <algorithm>
#include <array>

namespace lathe {

Message overlapInWords(const Json& result, const std::string& split)
{
    const auto at = [&](const std::string& path) {
        const Json::json_pointer pointer("/" + split + "/" + path);
        return result.contains(pointer) ? result[pointer] : Json();
    };
    if (!at("overlap/rows").is_number_integer())
        return {};
    const std::array<std::string, 3> metrics{"f1", "macro_f1", "accuracy"};
    const auto* metric = std::ranges::find_if(metrics, [&](const std::string& name) {
        return at("overlap/without/" + name).is_number() && at(name).is_number();
    });
    if (metric == metrics.end())
        return msg("The %1 split has only rows that training has too, so it measures nothing.",
                   splitTitle(split));
    return msg("The %1 split shares %2 with training. Without them, %3 is %4 and not %5.",
               splitTitle(split), countOf(at("overlap/rows"), "row"), *metric,
               formatFixed(at("overlap/without/" + *metric), 4), formatFixed(at(*metric), 4));
}

std::vector<Message> resultCaveats(const Json& result, const std::vector<Message>& recorded)
{
    std::vector<Message> caveats;
    for (const char* split : {"test", "validation"}) {
        if (Message words = overlapInWords(result, split); !words.empty())
            caveats.push_back(std::move(words));
    }
    for (const Json& warning : result.contains("warnings") ? result["warnings"] : Json()) {
        if (!warning.is_string())
            continue;
        const std::string english = warning;
        const auto found = std::ranges::find(recorded, english, &Message::english);
        caveats.push_back(found != recorded.end() ? *found : verbatim(english));
    }
    return caveats;
}

} // namespace lathe
