#include "commands.h"
#include "terminal.h"

#include "base/numbers.h"
#include "base/process.h"

#include <unistd.h>

namespace lathe::cli {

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
    std::vector<std::vector<std::string>> rows{
        {"Lathe", text(facts["lathe"])},
        {"LibTorch", text(facts["libtorch"])},
        {"processor", text(processor["name"]) + ", " + countOf(processor["cores"], "core") +
                          (processor["bf16"] ? ", with bf16" : ", without bf16")},
        {"CUDA", cuda["usable"] ? "usable, with driver " + text(cuda["driver"])
                                : "not usable: " + text(cuda["problem"])}};
    for (const Json& gpu : cuda["gpus"])
        rows.push_back({"GPU", text(gpu["name"]) + ", " + formatBytes(gpu["memory_bytes"])});
    rows.push_back({"workspace",
                    text(facts["workspace"]) + ", " + formatBytes(facts["free_bytes"]) + " free"});
    rows.push_back({"model cache", text(facts["model_cache"])});
    printTable(rows);
    return 0;
}

int openCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    std::vector<std::string> command{siblingProgram("lathe-desktop"), "--workspace",
                                     workspace->location()};
    if (std::filesystem::is_regular_file(arguments.subject))
        command.insert(command.end(), {"--file", resolvePath(arguments.subject, ".")});
    else if (!arguments.subject.empty())
        command.insert(command.end(), {"--run", findRun(workspace->list(), arguments.subject).id});

    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            [](const char* name) { return environmentVariable(name).empty(); }))
        throw InputError("There is no display for the window. From this terminal, run:\n"
                         "  ./lathe example business-records demo\n"
                         "  ./lathe run demo/job.yaml\n"
                         "./lathe --help lists the other commands.");
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
    execv(words[0], words.data());
    throw systemError("Cannot start", command[0]);
}

} // namespace lathe::cli
