#include "engine/distributed/rendezvous.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "engine/distributed/nccl_backend.h"
#include "engine/engine.h"
#include "runs/rank_network.h"
#include "system/machine.h"
#include <dlfcn.h>
#include <net/if.h>
#include <random>
#include <thread>
#include <torch/csrc/distributed/c10d/FileStore.hpp>
#include <torch/csrc/distributed/c10d/PrefixStore.hpp>
#include <torch/csrc/distributed/c10d/ProcessGroupGloo.hpp>
#include <torch/csrc/distributed/c10d/TCPStore.hpp>

namespace lathe {
namespace {

RankStore openRankStore(const RankPlace& place)
{
    if (!place.rendezvousFile.empty()) {
        RankStore store = c10::make_intrusive<c10d::FileStore>(place.rendezvousFile, place.count);
        // The FileStore is leaked on purpose. Its destructor reads the file, and never returns if a
        // full disk has torn a write.
        c10::raw::intrusive_ptr::incref(store.get());
        return store;
    }
    const std::string host = environmentVariable("MASTER_ADDR");
    const auto port = parseInteger(environmentVariable("MASTER_PORT"));
    if (host.empty() || !port || *port < 1 || *port > 65535)
        throw InputError(
            msg("The ranks' rendezvous needs MASTER_ADDR and MASTER_PORT, which torchrun sets."));
    c10d::TCPStoreOptions options;
    options.port = static_cast<std::uint16_t>(*port);
    options.isServer =
        place.isRankZero() && environmentVariable("TORCHELASTIC_USE_AGENT_STORE") != "True";
    options.waitWorkers = false;
    options.timeout = std::chrono::minutes(10);
    return c10::make_intrusive<c10d::TCPStore>(host, options);
}

std::string freshName()
{
    std::random_device device;
    return std::to_string(device()) + "-" + std::to_string(device());
}

void pauseForRanks(const Progress& progress)
{
    progress.throwIfStopped();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

// torchrun's store outlives a restart, with the addresses of dead ranks in it. So each rank
// announces itself under a fresh random name, and rank 0 replies to that name with this launch's
// key prefix.

std::string admitRanks(c10d::Store& store, int count, const Progress& progress)
{
    std::string launch = freshName();
    for (int rank = 1; rank < count; ++rank) {
        const std::string knock = "knock/" + std::to_string(rank);
        for (std::string answered; !store.check({launch + "/" + std::to_string(rank)});
             pauseForRanks(progress)) {
            const std::string name = store.check({knock}) ? store.get_to_str(knock) : "";
            if (std::exchange(answered, name) != name)
                store.set("answer/" + name, launch);
        }
    }
    return launch;
}

std::string announceToRankZero(c10d::Store& store, int rank, const Progress& progress)
{
    const std::string name = freshName();
    store.set("knock/" + std::to_string(rank), name);
    while (!store.check({"answer/" + name}))
        pauseForRanks(progress);
    std::string launch = store.get_to_str("answer/" + name);
    store.set(launch + "/" + std::to_string(rank), name);
    return launch;
}

/// Rank 0's machine may know itself only by a loopback address, so the ranks compare what they
/// know.
std::string agreeOnAddress(c10d::Store& store, const RankPlace& place)
{
    if (place.localCount == place.count)
        return "127.0.0.1";
    std::vector<std::string> masters{resolveHost(environmentVariable("MASTER_ADDR"))};
    store.set("master/" + std::to_string(place.rank), masters.front());
    for (int rank = 0; rank < place.count; ++rank)
        masters.push_back(store.get_to_str("master/" + std::to_string(rank)));
    return listeningAddress(masters);
}

/// The address of latheConnectNccl. Null if lathe-nccl.so cannot be loaded; dlerror() says why.
void* ncclEntry()
{
    void* module = dlopen(siblingProgram("lathe-nccl.so").c_str(), RTLD_NOW);
    return module == nullptr ? nullptr : dlsym(module, "latheConnectNccl");
}

} // namespace

Rendezvous::Rendezvous(const RankPlace& place, std::chrono::seconds exchangeTimeout,
                       const Progress& progress)
    : timeout(exchangeTimeout)
{
    const RankStore shared = c10::make_intrusive<c10d::PrefixStore>("lathe", openRankStore(place));
    const std::string launch = place.isRankZero()
                                   ? admitRanks(*shared, place.count, progress)
                                   : announceToRankZero(*shared, place.rank, progress);
    shared->setTimeout(timeout);
    store = c10::make_intrusive<c10d::PrefixStore>(launch, shared);
    address = agreeOnAddress(*store, place);
}

RankBackend Rendezvous::connectGloo(const RankPlace& place) const
{
    using Gloo = c10d::ProcessGroupGloo;
    const auto options = Gloo::Options::create(timeout);
    const std::string interfaces = environmentVariable("GLOO_SOCKET_IFNAME");
    if (!interfaces.empty() && place.localCount < place.count) {
        for (const std::string& name : splitAt(interfaces, ',')) {
            if (if_nametoindex(name.c_str()) == 0)
                throw InputError(
                    msg("GLOO_SOCKET_IFNAME names %1, which is no network interface of %2.",
                        inQuotes(name), hostName()));
            options->devices.push_back(Gloo::createDeviceForInterface(name));
        }
    } else if (address.empty()) {
        throw InputError(msg("%1 has no address that the other ranks can reach. Set "
                             "GLOO_SOCKET_IFNAME to the network interface that they share.",
                             hostName()));
    } else {
        options->devices = {Gloo::createDeviceForHostname(address)};
    }
    return c10::make_intrusive<Gloo>(c10::make_intrusive<c10d::PrefixStore>("gloo", store),
                                     place.rank, place.count, options);
}

std::string loadNccl()
{
    return ncclEntry() == nullptr ? dlerror() : "";
}

RankBackend Rendezvous::connectNccl(const RankPlace& place) const
{
    // NCCL's watchdog would abort the ranks that wait, and not the one that has stalled. With this
    // there is no watchdog, and wait() throws as it does with Gloo.
    setenv("TORCH_NCCL_BLOCKING_WAIT", "1", 1);
    if (isLoopbackAddress(address)) {
        setenv("NCCL_SOCKET_IFNAME", "lo", 1);
        setenv("NCCL_RAS_ENABLE", "0", 1); // its fixed port would be shared between runs
    }
    RankBackend backend;
    reinterpret_cast<decltype(&latheConnectNccl)>(ncclEntry())(
        c10::make_intrusive<c10d::PrefixStore>("nccl", store), place.rank, place.count, timeout,
        backend);
    return backend;
}

} // namespace lathe
