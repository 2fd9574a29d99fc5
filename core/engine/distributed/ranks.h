#pragma once

#include "base/json.h"
#include "base/progress.h"
#include "options/shared_options.h"
#include "runs/rank_place.h"
#include <ATen/ATen.h>
#include <span>

namespace lathe {

/// A run's process group, with its collective operations. Every rank must make the same calls in
/// the same order. A call throws LostRank when another rank is gone, and an Error that names a rank
/// that has stalled. With a single rank, nothing is communicated.
class Ranks {
public:
    Ranks() = default;
    /// Blocks until all ranks have joined. Throws InputError unless all pass the same `setting`,
    /// such as "bf16 on a GPU", and can have the backend that compute.backend asks for.
    Ranks(const RankPlace& place, const ComputeOptions& options, const std::optional<Gpu>& gpu,
          const Message& setting, const Progress& progress);

    int count() const { return m_place.count; }
    bool isRankZero() const { return m_place.isRankZero(); }
    bool usesNccl() const;
    /// Why a rank with a GPU falls back from NCCL to Gloo. Empty otherwise.
    const Message& ncclObstacle() const { return m_ncclObstacle; }

    /// This rank's contiguous shard of a batch. Shards differ by at most one row, and may be empty.
    std::span<const std::size_t> shardOf(std::span<const std::size_t> rows) const;
    /// Whether this rank handles batch number `index`, when batches are assigned round-robin.
    bool takes(std::size_t index) const { return std::cmp_equal(index % count(), m_place.rank); }

    /// Starts summing a contiguous tensor over the ranks, in place. The returned function blocks
    /// until the sum is there.
    std::function<void()> startAllReduce(const at::Tensor& tensor) const;
    void allReduce(std::span<double> values) const;
    bool any(bool value) const;
    void barrier() const { any(false); }
    std::int64_t least(std::int64_t value) const;
    /// Concatenates every rank's rows, in rank order. The ranks may have different numbers of rows.
    at::Tensor allGather(const at::Tensor& rows) const;
    void copyFromRankZero(const at::Tensor& tensor) const;
    Json fromRankZero(const Json& value) const;
    /// The final barrier: blocks until this rank can exit without cutting off another.
    void leave() const;

private:
    struct Links;

    /// Runs an exchange, and turns its failure into an Error that says what went wrong.
    template <typename Exchange>
    decltype(auto) withRanks(Exchange&& exchange) const;
    [[noreturn]] void explainFailure(const std::string& cause) const;
    /// Tells the other ranks that this one was in the exchange that failed. With `waitsForOthers`,
    /// it returns those that do not say the same.
    std::vector<std::string> absentRanks(bool waitsForOthers) const;
    /// The tensor as the backend needs it: contiguous, and on the CPU unless NCCL is used.
    at::Tensor staged(const at::Tensor& tensor) const;
    Json fromAll(const Json& value) const;

    RankPlace m_place;
    Message m_ncclObstacle;
    Links* m_links = nullptr; ///< never freed: closing a connection to a dead rank can hang
};

} // namespace lathe
