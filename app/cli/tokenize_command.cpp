#include "commands.h"
#include "terminal.h"

#include "base/encoding.h"
#include "tensors/hub.h"
#include "text/tokenizer.h"

#include <iostream>

namespace lathe::cli {

int tokenizeCommand(const Arguments& arguments)
{
    Path path = resolvePath(arguments.subject, ".");
    if (!std::filesystem::exists(path) && isHubName(arguments.subject))
        path =
            fetchModel(arguments.subject, "main", HubParts::Tokenizer, ProgressLine().asProgress())
                .folder;
    const Tokenizer tokenizer = Tokenizer::load(path);

    std::ios::sync_with_stdio(false);
    Json all = Json::array();
    std::string line;
    for (std::int64_t number = 1; std::getline(std::cin, line); ++number) {
        if (number == 1 && line.starts_with("\xEF\xBB\xBF"))
            line.erase(0, 3);
        if (line.ends_with('\r'))
            line.pop_back();
        if (const std::size_t valid = validUtf8Length(line); valid < line.size())
            throw InputError("Standard input, line " + std::to_string(number) + ": byte " +
                             std::to_string(valid + 1) +
                             " is not UTF-8. Convert the text first, for instance with iconv.");
        const TokenIds ids = tokenizer.encode(line);
        if (arguments.json) {
            all.push_back(ids);
            continue;
        }
        std::string text;
        for (const TokenId id : ids)
            text += (text.empty() ? "" : " ") + std::to_string(id);
        std::cout << text << '\n';
    }
    if (arguments.json)
        std::cout << dumpJson(all, -1) << '\n';
    return 0;
}

} // namespace lathe::cli
