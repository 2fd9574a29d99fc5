#include "check_text.h"
#include "commands.h"
#include "terminal.h"

#include <iostream>

namespace lathe::cli {
namespace {

int printResolution(const NlaResolution& found, const Arguments& arguments)
{
    if (arguments.json) {
        printJson(found.toJson());
    } else {
        Rows rows{{"sidecar", found.sidecar.origin}};
        const Json values = found.config.toJson();
        for (const auto& [key, value] : values.items())
            rows.push_back({key, briefValue(value)});
        rows.emplace_back();
        printTable(rows);
        printChecks(found.checks);
    }
    return found.checks.passed() ? 0 : 1;
}

} // namespace

int verifyCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const Checks checks =
        workspace->inspect(Verify{arguments.locate(*workspace), arguments.corpus, arguments.nla},
                           ProgressLine().asProgress());
    if (arguments.json) {
        printJson(checks.toJson());
    } else {
        printChecks(checks);
        if (checks.passed())
            std::cout << "No problem was found.\n";
    }
    return checks.passed() ? 0 : 1;
}

int resolveSidecarCommand(const Arguments& arguments)
{
    return printResolution(
        arguments.open()->inspect(ResolveSidecar{arguments.nla}, ProgressLine().asProgress()),
        arguments);
}

int writeSidecarCommand(const Arguments& arguments)
{
    return printResolution(arguments.open()->writeSidecar(resolvePath(arguments.folder, "."),
                                                          arguments.nla, arguments.lineage,
                                                          ProgressLine().asProgress()),
                           arguments);
}

} // namespace lathe::cli
