#pragma once

#include "runs/run_folder.h"
#include "scheduler/queue_plan.h"
#include "system/process.h"

namespace lathe {

/// queue/ID.json, which a run has from its launch until it ends. Only the holder of the queue's
/// lock writes it.
struct QueueTicket {
    RunFolder run;
    double place = 0; ///< the lowest goes first
    std::string host;
    std::int64_t user = 0;
    std::int64_t usableCores = 1; ///< at its launch
    bool isExternal = false;      ///< another launcher is to start it
    Claim claim;

    /// A new ticket for this user on this machine, at the back of the queue.
    static QueueTicket issue(const RunFolder& run);
    static Path fileOf(const RunFolder& run);
    /// Throws InputError when the ticket is damaged or too new.
    static QueueTicket read(const RunFolder& run);
    void write() const;

    /// Whether this user on this machine is to start the run.
    bool isOurs() const;
};

bool hasTicket(const RunFolder& run);
/// Why the run's ticket cannot be read. Empty when it is intact, or there is none.
Message damageToTicket(const RunFolder& run);

/// The variable of the kept environment that holds the launch's describeLimits().
inline constexpr const char* limitsVariable = "LATHE_LIMITS";

/// A run starts with the environment of its launch, whoever starts it. Until then that is kept in a
/// file that only its user can read.
void keepEnvironment(const RunFolder& run);
Environment keptEnvironment(const RunFolder& run);
void forgetEnvironment(const RunFolder& run);

} // namespace lathe
