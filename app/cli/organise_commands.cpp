#include "base/strings.h"
#include "commands.h"
#include "compare/run_fields.h"
#include "run_text.h"
#include "terminal.h"
#include "workspace/api/run_filter.h"

#include <iostream>
#include <set>

namespace lathe::cli {

int listCommand(const Arguments& arguments)
{
    std::vector<RunSummary> runs = arguments.open()->list();
    const RunFilter filter(joined(arguments.words, " ") + (arguments.all ? " archived:any" : ""),
                           runs);
    for (const std::string& column : arguments.columns)
        requireField(runs, column);
    const bool none = runs.empty();
    std::erase_if(runs, [&](const RunSummary& run) { return !filter.passes(run); });
    if (arguments.csv && !arguments.json)
        std::cout << fieldsAsCsv(runs,
                                 arguments.columns.empty() ? fieldNames(runs) : arguments.columns);
    else if (runs.empty() && !arguments.json)
        std::cout << (none ? "There are no runs yet. See lathe example.\n" : "No run matches.\n");
    else
        printRuns(runs, arguments.columns, arguments.json);
    return 0;
}

int importCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::vector<std::string> ids =
        importGivenFolder(*workspace, arguments.subject, ProgressLine().asProgress());
    std::vector<RunSummary> runs = workspace->list();
    std::erase_if(runs, [imported = std::set(ids.begin(), ids.end())](const RunSummary& run) {
        return !imported.contains(run.id);
    });
    for (const RunSummary& run : runs) {
        if (!run.error.empty())
            std::cerr << "lathe: " << printable(run.error.english()) << '\n';
    }
    printRuns(runs, {}, arguments.json);
    return 0;
}

int labelCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string id = arguments.runIn(*workspace).id;
    workspace->label(id, arguments.labels);
    printRun(workspace->summary(id), arguments.json);
    return 0;
}

int restoreCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    if (arguments.subject.empty()) {
        printRuns(workspace->trashedRuns(), {}, arguments.json);
        return 0;
    }
    const std::string id =
        findRun(arguments.step ? workspace->list() : workspace->trashedRuns(), arguments.subject)
            .id;
    workspace->setTrashed({id, arguments.step}, false);
    printRun(workspace->summary(id), arguments.json);
    return 0;
}

} // namespace lathe::cli
