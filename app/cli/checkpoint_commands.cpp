#include "commands.h"
#include "terminal.h"

namespace lathe::cli {

int pinCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string id = arguments.runIn(*workspace).id;
    workspace->pinCheckpoint(id, arguments.step.value(), !arguments.undo);
    printAnswer(arguments.json, {{"id", id}, {"pins", workspace->summary(id).labels.pins}},
                stepName(*arguments.step) +
                    (arguments.undo ? " is no longer pinned." : " is pinned, and will be kept."));
    return 0;
}

int exportCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const Path target = resolvePath(arguments.folder, ".");
    workspace->exportModel(arguments.locate(*workspace), target, ProgressLine().asProgress());
    printAnswer(arguments.json, {{"folder", target.string()}},
                "Wrote " + target.string() + ". Its README.md says how to use it.");
    return 0;
}

} // namespace lathe::cli
