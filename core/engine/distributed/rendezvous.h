#pragma once

#include "base/progress.h"
#include "runs/rank_place.h"
#include <torch/csrc/distributed/c10d/Backend.hpp>
#include <torch/csrc/distributed/c10d/Store.hpp>

namespace lathe {

using RankStore = c10::intrusive_ptr<c10d::Store>;
using RankBackend = c10::intrusive_ptr<c10d::Backend>;

/// Where the ranks have met.
struct Rendezvous {
    RankStore store;              ///< with no keys from earlier launches
    std::string address;          ///< on which this rank listens
    std::chrono::seconds timeout; ///< of each exchange

    /// Blocks until all ranks have joined.
    Rendezvous(const RankPlace& place, std::chrono::seconds exchangeTimeout,
               const Progress& progress);

    /// Creates the Gloo backend, for CPU tensors. If all ranks are local, it listens on loopback
    /// only.
    RankBackend connectGloo(const RankPlace& place) const;
    /// Creates the NCCL backend. Each rank needs its own GPU, and loadNccl() must have succeeded.
    RankBackend connectNccl(const RankPlace& place) const;
};

} // namespace lathe
