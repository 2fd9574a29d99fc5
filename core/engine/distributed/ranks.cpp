#include "engine/distributed/ranks.h"
#include "base/strings.h"
#include "engine/distributed/rendezvous.h"
#include "engine/engine.h"
#include "runs/rank_network.h"
#include "system/machine.h"
#include <cstring>
#include <set>
#include <thread>

namespace lathe {

struct Ranks::Links {
    std::optional<Rendezvous> rendezvous;
    RankBackend gloo;
    RankBackend nccl; ///< null unless the ranks use NCCL

    c10d::Backend& backendFor(const at::Tensor& tensor) const
    {
        return tensor.is_cpu() ? *gloo : *nccl;
    }
};

template <typename Exchange>
decltype(auto) Ranks::withRanks(Exchange&& exchange) const
{
    try {
        return exchange();
    } catch (const c10::OutOfMemoryError&) {
        throw;
    } catch (const Error&) {
        throw;
    } catch (const std::exception& error) {
        explainFailure(causeInBackendError(error.what()));
    }
}

std::vector<std::string> Ranks::absentRanks(bool waitsForOthers) const
try {
    c10d::Store& store = *m_links->rendezvous.value().store;
    store.set("waited/" + std::to_string(m_place.rank), "yes");
    if (!waitsForOthers)
        return {};
    std::this_thread::sleep_for(std::chrono::seconds(3));
    std::vector<std::string> absent;
    for (int rank = 0; rank < count(); ++rank) {
        if (!store.check({"waited/" + std::to_string(rank)}))
            absent.push_back(std::to_string(rank));
    }
    return absent;
} catch (const std::exception&) {
    return {}; // the store has gone with rank 0
}

void Ranks::explainFailure(const std::string& cause) const
{
    const auto says = [&](std::string_view words) { return cause.find(words) != cause.npos; };
    if (says(std::strerror(ENOSPC))) // not a follow-on failure
        throw Error(msg("The ranks cannot write their rendezvous file: %1.", cause));
    const bool timedOut = says("Timed out") || says("timed out") || says("timeout");
    if (const std::vector<std::string> absent = absentRanks(timedOut); !absent.empty())
        throw StalledRank(msg("The worker (rank %1) stalled, and the others waited %2 s for it. "
                              "compute.rank_timeout sets that time.",
                              joined(absent, ", "), m_links->rendezvous.value().timeout.count()));
    if (says("nccl") && !says("ncclRemoteError"))
        throw Error(msg("NCCL failed: %1 To do without it, set compute.backend to gloo.", cause));
    throw LostRank(msg("The ranks lost touch: %1", cause));
}

Ranks::Ranks(const RankPlace& place, const ComputeOptions& options, const std::optional<Gpu>& gpu,
             const Message& setting, const Progress& progress)
    : m_place(place)
{
    if (count() == 1)
        return;
    m_links = new Links;
    withRanks([&] {
        m_links->gloo =
            m_links->rendezvous.emplace(place, std::chrono::seconds(options.rankTimeout), progress)
                .connectGloo(place);
    });

    std::set<std::string> gpus;
    const Message ownObstacle = !gpu                        ? msg("a rank has no GPU")
                                : options.backend == "gloo" ? msg("compute.backend is gloo")
                                : gpu->isMigInstance()      ? msg("a rank has a MIG instance")
                                                            : verbatim(loadNccl());
    Message obstacle;
    for (const Json& other : fromAll({{"gpu", gpu ? hostName() + "/" + gpu->id : ""},
                                      {"nccl", messageAsJson(ownObstacle)},
                                      {"setting", messageAsJson(setting)}})) {
        if (const Message theirs = messageFromJson(other["setting"]); theirs != setting)
            throw InputError(msg("Some ranks would compute in %1 and some in %2. Set "
                                 "compute.device and compute.precision, or see lathe doctor.",
                                 setting, theirs));
        if (other["nccl"] != Json(""))
            obstacle = messageFromJson(other["nccl"]);
        else if (!gpus.insert(other["gpu"].get<std::string>()).second)
            obstacle = msg("ranks share a GPU");
    }
    if (obstacle.empty())
        withRanks([&] { m_links->nccl = m_links->rendezvous.value().connectNccl(place); });
    else if (options.backend == "nccl")
        throw InputError(msg("compute.backend is nccl, but %1.", obstacle), "compute.backend");
    else if (gpu)
        m_ncclObstacle = obstacle;
}

bool Ranks::usesNccl() const
{
    return m_links != nullptr && m_links->nccl;
}

std::span<const std::size_t> Ranks::shardOf(std::span<const std::size_t> rows) const
{
    const std::size_t first = rows.size() * m_place.rank / count();
    return rows.subspan(first, rows.size() * (m_place.rank + 1) / count() - first);
}

at::Tensor Ranks::staged(const at::Tensor& tensor) const
{
    return (m_links->nccl ? tensor : tensor.cpu()).contiguous();
}

std::function<void()> Ranks::startAllReduce(const at::Tensor& tensor) const
{
    if (count() == 1)
        return [] {};
    std::vector<at::Tensor> sent{staged(tensor)};
    const auto work = withRanks([&] { return m_links->backendFor(sent[0]).allreduce(sent); });
    return [=, this] {
        withRanks([&] { work->wait(); });
        if (!sent[0].is_same(tensor))
            tensor.copy_(sent[0]);
    };
}

void Ranks::allReduce(std::span<double> values) const
{
    if (count() > 1 && !values.empty())
        startAllReduce(at::from_blob(values.data(), {std::ssize(values)}, at::kDouble))();
}

bool Ranks::any(bool value) const
{
    double votes = value ? 1 : 0;
    allReduce({&votes, 1});
    return votes > 0;
}

std::int64_t Ranks::least(std::int64_t value) const
{
    std::vector<double> values(count());
    values[m_place.rank] = static_cast<double>(value);
    allReduce(values);
    return static_cast<std::int64_t>(std::ranges::min(values));
}

at::Tensor Ranks::allGather(const at::Tensor& rows) const
{
    if (count() == 1)
        return rows;
    std::vector<double> sizes(count());
    sizes[m_place.rank] = static_cast<double>(rows.size(0));
    allReduce(sizes);
    std::vector<std::int64_t> shape = rows.sizes().vec();
    shape[0] = static_cast<std::int64_t>(std::ranges::max(sizes));
    if (shape[0] == 0)
        return rows;

    // c10d gathers tensors of one size only.
    const at::Tensor own = staged(rows.detach());
    std::vector<at::Tensor> sent{at::zeros(shape, own.options())};
    sent[0].narrow(0, 0, own.size(0)).copy_(own);
    std::vector<std::vector<at::Tensor>> received{std::vector<at::Tensor>(count())};
    std::ranges::generate(received[0], [&] { return at::empty_like(sent[0]); });
    withRanks([&] { m_links->backendFor(own).allgather(received, sent)->wait(); });
    for (std::size_t rank = 0; rank < sizes.size(); ++rank)
        received[0][rank] = received[0][rank].narrow(0, 0, static_cast<std::int64_t>(sizes[rank]));
    return at::cat(received[0]).to(rows.device());
}

void Ranks::copyFromRankZero(const at::Tensor& tensor) const
{
    if (count() == 1 || tensor.numel() == 0)
        return;
    const at::Tensor values = tensor.detach();
    std::vector<at::Tensor> sent{staged(values)};
    withRanks([&] { m_links->backendFor(sent[0]).broadcast(sent)->wait(); });
    if (!sent[0].is_same(values))
        values.copy_(sent[0]);
}

Json Ranks::fromAll(const Json& value) const
{
    std::string text = dumpJson(value, -1) + (m_place.rank + 1 < count() ? "," : "");
    const at::Tensor all = allGather(at::from_blob(text.data(), {std::ssize(text)}, at::kByte));
    text.assign(static_cast<const char*>(all.const_data_ptr()), all.numel());
    return Json::parse("[" + text + "]");
}

Json Ranks::fromRankZero(const Json& value) const
{
    return count() == 1 ? value : fromAll(isRankZero() ? value : Json()).front();
}

void Ranks::leave() const
{
    if (count() == 1)
        return;
    barrier(); // fails at once if rank 0 dies while it writes the run's last files
    // A rank that exited now could cut off another that is still inside that all-reduce.
    withRanks([&] {
        c10d::Store& store = *m_links->rendezvous.value().store;
        if (!isRankZero()) {
            if (store.add("left", 1) == count() - 1)
                store.set("all_left", "yes");
        }
        store.wait({"all_left"});
    });
}

} // namespace lathe
