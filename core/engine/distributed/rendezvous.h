#pragma once

#include "base/progress.h"
#include "runs/rank_place.h"
#include <torch/csrc/distributed/c10d/Backend.hpp>
#include <torch/csrc/distributed/c10d/Store.hpp>

namespace lathe {

using RankStore = c10::intrusive_ptr<c10d::Store>;
using RankBackend = c10::intrusive_ptr<c10d::Backend>;

/// How long a rank waits for another. The supervisors find dead and frozen ranks long before, so
/// this only has to outlast rank 0's slowest checkpoint.
inline constexpr std::chrono::hours rankTimeout{2};

/// Blocks until all ranks have joined. Returns a store that has no keys from earlier launches.
RankStore rendezvous(const RankPlace& place, const Progress& progress);
/// Creates the Gloo backend, for CPU tensors. If all ranks are local, it listens on loopback only.
RankBackend connectGloo(const RankStore& store, const RankPlace& place);
/// Creates the NCCL backend. Each rank needs its own GPU, and loadNccl() must have succeeded.
RankBackend connectNccl(const RankStore& store, const RankPlace& place);

} // namespace lathe
