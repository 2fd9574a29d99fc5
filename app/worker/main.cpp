#include "base/strings.h"
#include "engine/engine.h"
#include "runs/worker_process.h"

#include <iostream>

namespace lathe {
namespace {

Json describeDevices(const Json& request)
{
    setenv("CUDA_DEVICE_ORDER", "PCI_BUS_ID", 1);
    const int gpu = request.value("gpu", 0); // the one to compute on; -1 for none
    Message cudaProblem = gpu >= 0 ? startCuda(gpu) : loadCuda();
    if (cudaProblem.english().find("out of memory") != std::string::npos)
        cudaProblem = {}; // the GPU is only busy
    return {{"libtorch", libTorchVersion()},
            {"cuda_problem", cudaProblem.english()},
            {"cuda_problem_message", messageAsJson(cudaProblem)},
            {"nccl_problem", loadNccl()}};
}

Json answerRequest(const std::vector<WorkerCommand>& commands, const Json& request)
{
    const std::string name = request.at("command");
    std::vector<std::string> others;
    for (const WorkerCommand& command : commands) {
        if (command.name == name)
            return command.answer(request);
        others.push_back(command.name);
    }
    others.pop_back();
    throw InputError(
        msg("The commands are %1 and %2.", joined(others, ", "), commands.back().name));
}

/// Answers each line of JSON on standard input with one on standard output.
void serveRequests()
{
    std::vector<WorkerCommand> commands = workerCommands();
    commands.push_back({"devices", describeDevices});
    for (std::string line; std::getline(std::cin, line);) {
        Json reply;
        try {
            reply = answerRequest(commands, parseJson(line, msg("The request")));
        } catch (const std::exception& error) {
            reply = {{"error", error.what()}, {"error_message", messageAsJson(messageOf(error))}};
        }
        std::cout << dumpJson(reply, -1) << std::endl;
    }
}

} // namespace
} // namespace lathe

int main(int count, char** arguments)
{
    const std::vector<std::string_view> words(arguments + 1, arguments + count);
    if (words.size() == 2 && words[0] == "run")
        lathe::workOn(lathe::RunFolder(words[1]), lathe::RankPlace::fromEnvironment(),
                      lathe::executeRun);
    if (words.size() == 1 && words[0] == "serve") {
        lathe::serveRequests();
        return 0;
    }
    std::cerr << "Usage: lathe-worker serve\nRuns are started by lathe.\n";
    return 2;
}
