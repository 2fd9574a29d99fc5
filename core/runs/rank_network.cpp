#include "runs/rank_network.h"

#include "base/files.h"
#include "base/strings.h"
#include "system/machine.h"

#include <algorithm>
#include <array>
#include <memory>
#include <netdb.h>

namespace lathe {
namespace {

using AddressList = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

AddressList lookUp(const std::string& host)
{
    const addrinfo hints{.ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    const bool isKnown = getaddrinfo(host.c_str(), "9", &hints, &found) == 0;
    return {isKnown ? found : nullptr, freeaddrinfo};
}

std::string numericAddress(const sockaddr* address, socklen_t size)
{
    std::array<char, NI_MAXHOST> text{};
    getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
    return text.data();
}

/// Connecting a datagram socket picks the route, and sends nothing.
std::string addressTowards(const std::string& peer)
{
    const AddressList target = lookUp(peer);
    if (!target)
        return {};
    const Descriptor probe(socket(target->ai_family, SOCK_DGRAM | SOCK_CLOEXEC, 0));
    sockaddr_storage own{};
    socklen_t size = sizeof own;
    auto* generic = reinterpret_cast<sockaddr*>(&own);
    if (connect(probe.number(), target->ai_addr, target->ai_addrlen) != 0 ||
        getsockname(probe.number(), generic, &size) != 0)
        return {};
    return numericAddress(generic, size);
}

bool reachesOtherMachines(const std::string& address)
{
    return !address.empty() && !isLoopbackAddress(address);
}

} // namespace

std::string resolveHost(const std::string& host)
{
    const AddressList found = lookUp(host);
    return found ? numericAddress(found->ai_addr, found->ai_addrlen) : "";
}

bool isLoopbackAddress(const std::string& address)
{
    return address.starts_with("127.") || address == "::1";
}

std::string listeningAddress(const std::vector<std::string>& masterAddresses)
{
    const auto master = std::ranges::find_if(masterAddresses, reachesOtherMachines);
    if (master == masterAddresses.end())
        return "127.0.0.1";
    if (std::string own = resolveHost(hostName()); reachesOtherMachines(own))
        return own;
    return addressTowards(*master);
}

std::string causeInBackendError(const std::string& error)
{
    constexpr std::size_t mostLines = 6;
    std::vector<std::string> lines;
    for (const std::string& line : splitAt(error, '\n')) {
        if (line.starts_with("Exception raised from") || line.starts_with("frame #") ||
            lines.size() == mostLines)
            break;
        if (!trimmed(line).empty())
            lines.emplace_back(trimmed(line));
    }
    if (lines.size() > 1 && lines.front().find("NCCL error in") != std::string::npos)
        lines.erase(lines.begin());
    return joined(lines, " ");
}

} // namespace lathe
