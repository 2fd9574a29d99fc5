#include "scheduler/machine_facts.h"

#include "base/version.h"
#include "models/hub/hub.h"
#include "scheduler/libtorch_copy.h"
#include "system/machine.h"

namespace lathe {

std::uint64_t freeBytesAt(Path path)
{
    std::error_code code;
    while (!std::filesystem::exists(path, code) && path.has_relative_path())
        path = path.parent_path();
    return std::filesystem::space(path, code).available;
}

Json diagnoseMachine(const Path& workspace, WorkerClient& worker)
{
    const GpuSurvey survey = surveyGpus();
    const LibTorchCopy copy(worker.program().parent_path());
    const Message missing = copy.problem();
    const std::optional<Path> folder = missing.empty() ? copy.find() : std::nullopt;
    Json gpus = Json::array();
    std::vector<Message> obstacles;
    int usable = -1;
    for (const Gpu& gpu : survey.gpus) {
        const Message obstacle = missing.empty() ? copy.obstacleFor(gpu, survey) : Message();
        gpus.push_back({{"name", gpu.name},
                        {"memory_bytes", gpu.memoryBytes},
                        {"id", gpu.id},
                        {"compute_capability", gpu.capability / 10.0},
                        {"problem", obstacle.english()}});
        if (!obstacle.empty())
            obstacles.push_back(obstacle);
        else if (usable < 0)
            usable = gpu.number;
    }
    const Json notAsked = messageAsJson(msg("there is no LibTorch to ask"));
    // A worker that has been running may hold an earlier LibTorch, and would keep its place on the
    // GPU.
    WorkerClient fresh(worker.program());
    WorkerClient& asked = pathExists(copy.cpuOnlyFolder()) || usable >= 0 ? fresh : worker;
    const Json engine = missing.empty() ? asked.ask({{"command", "devices"}, {"gpu", usable}})
                                        : Json{{"libtorch", copy.pinned()},
                                               {"cuda_problem", notAsked},
                                               {"nccl_problem", notAsked}};
    const Message libTorchProblem =
        folder && copy.isCpuOnlyPart()
            ? msg("only LibTorch's libraries for the CPU are here yet. lathe fetch, or the first "
                  "run on a GPU, gets the rest")
            : messageFromJson(engine.at("cuda_problem"));
    const Message problem = !survey.problem.empty()                  ? survey.problem
                            : obstacles.size() == survey.gpus.size() ? obstacles.front()
                                                                     : libTorchProblem;
    return {{"lathe", latheVersion()},
            {"program", siblingProgram("lathe").string()},
            {"libtorch", engine.at("libtorch")},
            {"libtorch_folder", folder ? Json(folder->string()) : Json()},
            {"libtorch_problem", missing.english()},
            {"processor",
             {{"name", processorName()}, {"cores", usableCores()}, {"bf16", processorHasBf16()}}},
            {"cuda",
             {{"usable", problem.empty()},
              {"problem", problem.english()},
              {"driver", survey.driver},
              {"nccl_problem", messageFromJson(engine.at("nccl_problem")).english()},
              {"gpus", gpus}}},
            {"workspace", workspace.string()},
            {"free_bytes", freeBytesAt(workspace)},
            {"model_cache", hubCacheFolder().string()}};
}

} // namespace lathe
