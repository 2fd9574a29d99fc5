#include "engine/distributed/rendezvous.h"
#include "base/numbers.h"
#include "engine/distributed/nccl_backend.h"
#include "engine/engine.h"
#include <dlfcn.h>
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

bool staysOnLoopback(const RankPlace& place)
{
    const std::string host = environmentVariable("MASTER_ADDR");
    return place.localCount == place.count || host == "localhost" || host.starts_with("127.");
}

/// The address of latheConnectNccl. Null if lathe-nccl.so cannot be loaded; dlerror() says why.
void* ncclEntry()
{
    void* module = dlopen(siblingProgram("lathe-nccl.so").c_str(), RTLD_NOW);
    return module == nullptr ? nullptr : dlsym(module, "latheConnectNccl");
}

} // namespace

RankStore rendezvous(const RankPlace& place, const Progress& progress)
{
    const RankStore store = c10::make_intrusive<c10d::PrefixStore>("lathe", openRankStore(place));
    const std::string launch = place.isRankZero()
                                   ? admitRanks(*store, place.count, progress)
                                   : announceToRankZero(*store, place.rank, progress);
    store->setTimeout(rankTimeout);
    return c10::make_intrusive<c10d::PrefixStore>(launch, store);
}

RankBackend connectGloo(const RankStore& store, const RankPlace& place)
{
    using Gloo = c10d::ProcessGroupGloo;
    const auto options = Gloo::Options::create(rankTimeout);
    const std::string interface = environmentVariable("GLOO_SOCKET_IFNAME");
    options->devices = {staysOnLoopback(place) ? Gloo::createDeviceForHostname("127.0.0.1")
                        : interface.empty()    ? Gloo::createDefaultDevice()
                                               : Gloo::createDeviceForInterface(interface)};
    return c10::make_intrusive<Gloo>(c10::make_intrusive<c10d::PrefixStore>("gloo", store),
                                     place.rank, place.count, options);
}

std::string loadNccl()
{
    return ncclEntry() == nullptr ? dlerror() : "";
}

RankBackend connectNccl(const RankStore& store, const RankPlace& place)
{
    if (staysOnLoopback(place)) {
        setenv("NCCL_SOCKET_IFNAME", "lo", 1);
        setenv("NCCL_RAS_ENABLE", "0", 1); // its fixed port would be shared between runs
    }
    RankBackend backend;
    reinterpret_cast<decltype(&latheConnectNccl)>(ncclEntry())(
        c10::make_intrusive<c10d::PrefixStore>("nccl", store), place.rank, place.count, rankTimeout,
        backend);
    return backend;
}

} // namespace lathe
