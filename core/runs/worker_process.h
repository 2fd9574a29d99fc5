#pragma once

#include "runs/run_context.h"

namespace lathe {

/// A signal ended a process that the worker had started.
class Crash : public Error {
public:
    using Error::Error;
};

/// "was ended by signal 9 (Killed).", and `advice` if a lack of memory may be why.
std::string endBySignal(int signal, const std::string& advice);

/// The life of a process that a supervisor has started: it gives signs of life, prepares the run,
/// calls `execute`, and tells the supervisor how that ended. Cancelled means Stopped.
[[noreturn]] void workOn(const RunFolder& folder, const RankPlace& place,
                         RunState (*execute)(RunContext&));

} // namespace lathe
