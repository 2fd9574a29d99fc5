#include "runs/worker_process.h"

#include "base/process.h"

#include <csignal>
#include <sys/prctl.h>
#include <thread>
#include <unistd.h>

namespace lathe {

void workOn(const RunFolder& folder, RunState (*execute)(RunContext&))
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    catchStopSignals();
    const LineChannel supervisor{Descriptor(channelDescriptor)};
    // A thread gives the signs of life, so that a slow step is not taken for a frozen worker.
    std::thread([&] {
        while (supervisor.send(""))
            std::this_thread::sleep_for(std::chrono::milliseconds(250));
        _exit(1); // the supervisor was gone before the kernel could be asked to watch it
    }).detach();

    RunState state = RunState::Failed;
    std::string cause;
    std::optional<RunContext> run;
    try {
        run.emplace(folder, [] { return stopSignals() > 0; });
        run->prepare();
        state = execute(*run);
    } catch (const Cancelled&) {
        state = RunState::Stopped;
    } catch (const std::exception& error) {
        cause = error.what();
    }
    try {
        if (run)
            run->saveProgress();
    } catch (const Error& error) {
        folder.log(error.what());
    }
    supervisor.send(dumpJson({{"state", stateName(state)}, {"error", cause}}, -1));
    _exit(0);
}

} // namespace lathe
