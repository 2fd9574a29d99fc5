#include "engine/engine.h"

#include "engine/jobs/classifier/classifier_engine.h"
#include "engine/jobs/cross_encoder/cross_encoder_engine.h"
#include "engine/jobs/match/match_engine.h"
#include "engine/jobs/merges/merges_engine.h"
#include "engine/jobs/predict/predict_engine.h"
#include "engine/jobs/text_classifier/text_classifier_engine.h"
#include "engine/out_of_memory.h"
#include "options/shared_options.h"

#include <algorithm>

namespace lathe {
namespace {

std::vector<EngineJob> engineJobs()
{
    return {
        crossEncoderEngine(),   //
        classifierEngine(),     //
        textClassifierEngine(), //
        matchEngine(),          //
        mergesEngine(),         //
        predictEngine(),
    };
}

std::optional<EngineJob> engineJobNamed(const std::string& name)
{
    const std::vector<EngineJob> jobs = engineJobs();
    const auto found = std::ranges::find(jobs, name, &EngineJob::name);
    return found == jobs.end() ? std::nullopt : std::optional(*found);
}

Json answerProbeRequest(const Json& request)
{
    return {{"probes", toJson(answerProbes(request.at("model").get<std::string>()))}};
}

} // namespace

std::vector<WorkerCommand> workerCommands()
{
    std::vector<WorkerCommand> commands;
    for (const EngineJob& job : engineJobs())
        commands.insert(commands.end(), job.commands.begin(), job.commands.end());
    commands.push_back({"probe", answerProbeRequest});
    return commands;
}

Probes answerProbes(const Path& folder)
{
    const ModelSidecar sidecar = ModelSidecar::read(folder).value_or(ModelSidecar());
    const auto job = engineJobNamed(sidecar.job);
    if (!job || job->probe == nullptr)
        throw InputError(msg("%1 has no probes that need LibTorch.", folder));
    return job->probe(folder, sidecar);
}

RunState executeRun(RunContext& run)
{
    const Message advice = memoryAdvice(run.job());
    try {
        run.enterStage(msg("Loading the model"));
        return engineJobNamed(run.job().type().name).value().run(run);
    } catch (const c10::OutOfMemoryError&) {
        throw Error(sentences({msg("The device ran out of memory."), advice}));
    } catch (const c10::Error& error) {
        throw Error(isOutOfMemory(error)
                        ? sentences({msg("The machine ran out of memory."), advice})
                        : msg("LibTorch failed: %1", error.what_without_backtrace()));
    }
}

} // namespace lathe
