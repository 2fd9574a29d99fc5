#include "runs/worker_process.h"

#include "options/shared_options.h"
#include "runs/provenance/provenance.h"
#include "runs/system_load.h"
#include "system/process.h"

#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <thread>
#include <unistd.h>

namespace lathe {

Json Outcome::toJson() const
{
    return {{"state", stateName(state)},
            {"error", messageAsJson(error)},
            {"echo", isFollowOn},
            {"blames_other", blamesOther}};
}

Outcome Outcome::fromJson(const Json& json)
{
    return {parseState(json.at("state")), messageFromJson(json.at("error")), json.at("echo"),
            json.value("blames_other", false)};
}

Message endBySignal(const Message& process, int signal, const Message& advice)
{
    Message ended = msg("%1 was ended by signal %2 (%3).", process, signal, strsignal(signal));
    if (signal != SIGKILL)
        return ended;
    return sentences({ended, msg("The system does that when memory runs out."), advice});
}

void workOn(const RunFolder& folder, const RankPlace& place, RunState (*execute)(RunContext&))
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    catchStopSignals();
    // Gloo may write to a rank that has just died. That must raise an error, which is recognised
    // as a follow-on failure; death by SIGPIPE would put the blame on this rank.
    std::signal(SIGPIPE, SIG_IGN);
    const LineChannel supervisor{Descriptor(channelDescriptor)};
    // A thread sends the heartbeats, so that a slow step is not taken for a frozen worker.
    std::thread([&] {
        while (supervisor.send(""))
            std::this_thread::sleep_for(std::chrono::milliseconds(250));
        // The supervisor is gone. Either it died before PR_SET_PDEATHSIG was set, or this is a
        // command's worker, which handles that itself and needs a moment to end its program.
        std::this_thread::sleep_for(std::chrono::seconds(2));
        _exit(1);
    }).detach();

    Outcome outcome;
    std::optional<RunContext> run;
    try {
        run.emplace(folder, place, [] { return stopSignals() > 0; });
        if (place.isRankZero()) {
            recordMachine(folder, run->job());
            recordSystemLoad(folder, run->job());
        }
        run->prepare();
        outcome.state = execute(*run);
    } catch (const Cancelled&) {
        outcome.state = RunState::Stopped;
    } catch (const LaunchEnd& error) {
        outcome = {error.state(), error.message()};
    } catch (const LostRank& error) {
        outcome = {.error = error.message(), .isFollowOn = true};
    } catch (const StalledRank& error) {
        outcome = {.error = error.message(), .blamesOther = true};
    } catch (const std::bad_alloc&) {
        outcome.error = sentences(
            {msg("The machine ran out of memory."), run ? memoryAdvice(run->job()) : Message()});
    } catch (const std::exception& error) {
        outcome.error = messageOf(error);
    }
    try {
        if (run)
            run->saveProgress();
    } catch (const Error& error) {
        folder.log(error.what());
    }
    supervisor.send(dumpJson(outcome.toJson(), -1));
    _exit(0);
}

} // namespace lathe
