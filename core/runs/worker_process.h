#pragma once

#include "runs/run_context.h"

namespace lathe {

/// How a launch ended.
struct Outcome {
    RunState state = RunState::Failed;
    Message error;
    bool isFollowOn = false;  ///< the failure only follows from that of another rank
    bool blamesOther = false; ///< `error` names another rank as the cause

    /// The form in which workers, supervisors and ranks send an outcome to each other.
    Json toJson() const;
    static Outcome fromJson(const Json& json);
};

/// Ends a launch in another state than Failed, with a cause.
class LaunchEnd : public Error {
public:
    LaunchEnd(RunState state, const Message& cause) : Error(cause), m_state(state) {}

    RunState state() const { return m_state; }

private:
    RunState m_state;
};

/// "<process> was ended by signal 9 (Killed).", and `advice` if a lack of memory may be why.
Message endBySignal(const Message& process, int signal, const Message& advice);

/// The main function of a worker process: it sends heartbeats, prepares the run, calls `execute`,
/// and reports the Outcome to its supervisor. Cancelled means Stopped.
[[noreturn]] void workOn(const RunFolder& folder, const RankPlace& place,
                         RunState (*execute)(RunContext&));

} // namespace lathe
