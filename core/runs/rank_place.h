#pragma once

#include "base/error.h"
#include "base/files.h"
#include "system/process.h"

namespace lathe {

/// Which of a run's processes this is, in torchrun's terms.
struct RankPlace {
    int rank = 0;
    int count = 1;
    int localRank = 0; ///< among those on this machine
    int localCount = 1;
    Path rendezvousFile; ///< where the ranks of one machine find each other; "" under torchrun

    /// Reads RANK, WORLD_SIZE, LOCAL_RANK and LOCAL_WORLD_SIZE; without them this is the only rank.
    /// Throws InputError for a value that is out of range.
    static RankPlace fromEnvironment();
    void addTo(Environment& environment) const;

    /// Rank 0 is the one that writes the run's files.
    bool isRankZero() const { return rank == 0; }
};

/// Another rank is gone. That is never the cause of a failure, only a follow-on failure.
class LostRank : public Error {
public:
    using Error::Error;
};

/// Another rank has not come to an exchange. That is the cause of the failure, and this rank is
/// not.
class StalledRank : public Error {
public:
    using Error::Error;
};

} // namespace lathe
