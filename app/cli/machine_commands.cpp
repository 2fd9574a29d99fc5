#include "commands.h"
#include "terminal.h"

#include "base/numbers.h"
#include "scheduler/libtorch_copy.h"
#include "scheduler/libtorch_fetch.h"
#include "system/process.h"
#include "workspace/remote/stream_server.h"

#include <unistd.h>

namespace lathe::cli {
namespace {

std::vector<std::string> desktopArguments(const Arguments& arguments)
{
    const WorkspaceAddress address = chosenWorkspace(arguments.workspace);
    if (!address.isRemote())
        arguments.open(); // a refusal belongs in the terminal
    const std::string& subject = arguments.subject;
    const std::string workspace = address.text();
    if (subject.empty()) // without a choice, the window opens the workspace that it had last
        return arguments.workspace.empty() ? std::vector<std::string>()
                                           : std::vector<std::string>{"--workspace", workspace};
    if (isRemoteSource(subject) || isMarkedRemote(subject))
        return {"--workspace", workspace, "--file", subject};
    std::error_code missing;
    const Path path = std::filesystem::canonical(subject, missing);
    if (!missing && std::filesystem::exists(RunFolder(path).labelsFile()))
        return {"--workspace", path.parent_path().parent_path(), "--run", path.filename()};
    if (!missing)
        return {"--workspace", workspace, "--file", path};
    return {"--workspace", workspace, "--run", arguments.runIn(*arguments.open()).id};
}

std::string describeLibTorch(const Json& facts)
{
    if (std::string problem = facts["libtorch_problem"]; !problem.empty())
        return problem;
    const Json& folder = facts["libtorch_folder"];
    return facts["libtorch"].get<std::string>() +
           (folder.is_null() ? "" : ", in " + folder.get<std::string>());
}

int fetchOnServer(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    workspace->installDependency({Dependency::Kind::LibTorch}, {}, ProgressLine().asProgress());
    const Json facts = workspace->diagnose();
    if (arguments.json)
        printJson({{"folder", facts.at("libtorch_folder")}});
    else
        printTable({{workspace->host() + " has LibTorch " + describeLibTorch(facts) + "."}});
    return 0;
}

} // namespace

int fetchCommand(const Arguments& arguments)
{
    if (chosenWorkspace(arguments.workspace).isRemote())
        return fetchOnServer(arguments);
    catchStopSignals();
    try {
        provideLibTorch(programsFolder(), ProgressLine().asProgress());
    } catch (const Cancelled&) {
        throw InputError(msg("The fetch was interrupted, and nothing of it was kept."));
    }
    const LibTorchCopy copy(programsFolder());
    const std::optional<Path> folder = copy.find();
    if (arguments.json)
        printJson({{"folder", folder ? Json(folder->string()) : Json()}});
    else if (folder)
        printTable({{"LibTorch " + copy.pinned() + " is in " + folder->string() + "."}});
    else
        printTable({{"This build is linked to its LibTorch, so there is nothing to fetch."}});
    return 0;
}

int doctorCommand(const Arguments& arguments)
{
    const Json facts = arguments.open()->diagnose();
    if (arguments.json) {
        printJson(facts);
        return 0;
    }
    const auto text = [](const Json& value) { return value.get<std::string>(); };
    const Json& processor = facts["processor"];
    const Json& cuda = facts["cuda"];
    Rows rows{{"Lathe", text(facts["lathe"])},
              {"LibTorch", describeLibTorch(facts)},
              {"processor", text(processor["name"]) + ", " +
                                countOf(processor["cores"], "core").english() +
                                (processor["bf16"] ? ", with bf16" : ", without bf16")},
              {"CUDA", cuda["usable"] ? "usable, with driver " + text(cuda["driver"])
                                      : "not usable: " + text(cuda["problem"])}};
    for (const Json& gpu : cuda["gpus"])
        rows.push_back(
            {"GPU",
             text(gpu["name"]) + ", " + formatBytes(gpu["memory_bytes"]) +
                 (text(gpu["problem"]).empty() ? "" : ", not usable: " + text(gpu["problem"]))});
    rows.push_back({"workspace",
                    text(facts["workspace"]) + ", " + formatBytes(facts["free_bytes"]) + " free"});
    rows.push_back({"model cache", text(facts["model_cache"])});
    printTable(rows);
    return 0;
}

int serveCommand(const Arguments& arguments)
{
    // LATHE_WORKSPACE is ignored: in a login script it could name yet another server.
    serveStandardStreams([&] {
        const Path folder = arguments.workspace.empty() ? defaultWorkspaceFolder()
                                                        : resolvePath(arguments.workspace, ".");
        return openWorkspace(folder, programsFolder());
    });
}

int openCommand(const Arguments& arguments)
{
    std::vector<std::string> command = desktopArguments(arguments);
    command.insert(command.begin(), siblingProgram("lathe-desktop"));

    const std::string lathe = LibTorchCopy(programsFolder()).pinned().empty() ? "./lathe" : "lathe";
    const std::string instead =
        "From this terminal, run:\n  " + lathe + " example business-records demo\n  " + lathe +
        " run demo/job.yaml\n" + lathe + " --help lists the other commands.";
    if (!std::filesystem::exists(command[0]))
        throw InputError(msg("This copy of Lathe has no window. %1", instead));
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            [](const char* name) { return environmentVariable(name).empty(); }))
        throw InputError(msg("There is no display for the window. %1", instead));
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
    execv(words[0], words.data());
    throw systemError("Cannot start", command[0]);
}

} // namespace lathe::cli
