#include "workspace/stop_request.h"

#include "base/file_lock.h"

namespace lathe {

void askToStop(const RunFolder& run, const RunQueue& queue, StopMode mode)
{
    if (!FileLock::isHeld(run.lockFile()) && !hasTicket(run))
        return;
    try {
        File::create(run.haltFile());
    } catch (const Error&) {
        // A full disk must not keep a run in the queue.
    }
    if (queue.withdraw(run))
        queue.advance();
    else
        File::create(mode == StopMode::Kill ? run.killFile() : run.stopFile());
}

} // namespace lathe
