#include "commands.h"
#include "terminal.h"

namespace lathe::cli {

int pinCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string id = findRun(workspace->list(), arguments.subject).id;
    workspace->pinCheckpoint(id, arguments.step.value(), !arguments.undo);
    if (arguments.json)
        printJson({{"id", id}, {"pins", workspace->summary(id).labels.pins}});
    else
        printTable(
            {{stepName(*arguments.step) +
              (arguments.undo ? " is no longer pinned." : " is pinned, and will be kept.")}});
    return 0;
}

int exportCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const Path target = resolvePath(arguments.folder, ".");
    workspace->exportModel(arguments.locate(*workspace), target, ProgressLine().asProgress());
    if (arguments.json)
        printJson({{"folder", target.string()}});
    else
        printTable({{"Wrote " + target.string() + ". Its README.md says how to use it."}});
    return 0;
}

} // namespace lathe::cli
