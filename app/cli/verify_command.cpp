#include "commands.h"
#include "terminal.h"

#include "corpus/verification.h"

namespace lathe::cli {

int verifyCommand(const Arguments& arguments)
{
    const Path folder = outputIfRun(resolvePath(arguments.subject, "."));
    const Verification found = verifyFolder(folder, arguments.moved, ProgressLine().asProgress());
    const bool whole = found.problems.empty();
    if (arguments.json) {
        printJson({{"ok", whole}, {"problems", found.problems}, {"notes", found.notes}});
        return whole ? 0 : 1;
    }
    std::vector<std::vector<std::string>> table;
    if (whole)
        table.push_back({"ok", folder.string() + " is whole."});
    for (const std::string& problem : found.problems)
        table.push_back({"problem", problem});
    for (const std::string& note : found.notes)
        table.push_back({"note", note});
    printTable(table);
    return whole ? 0 : 1;
}

} // namespace lathe::cli
