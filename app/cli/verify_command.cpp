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

int verifyCommand(const Arguments& given)
{
    const auto [workspace, arguments] = given.openForFiles();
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

int resolveSidecarCommand(const Arguments& given)
{
    const auto [workspace, arguments] = given.openForFiles();
    return printResolution(
        workspace->inspect(ResolveSidecar{arguments.nla}, ProgressLine().asProgress()), arguments);
}

int writeSidecarCommand(const Arguments& given)
{
    const auto [workspace, arguments] = given.openForFiles();
    if (!workspace->host().empty() && !isMarkedRemote(arguments.folder))
        throw InputError(msg("A sidecar from remote: sources is written on the server. Name a "
                             "remote: folder, or fetch the sources with lathe get."));
    const Path folder = locateOnWorkspace(*workspace, givenPath(arguments.folder, "."), {});
    return printResolution(workspace->writeSidecar(folder, arguments.nla, arguments.lineage,
                                                   ProgressLine().asProgress()),
                           arguments);
}

} // namespace lathe::cli
