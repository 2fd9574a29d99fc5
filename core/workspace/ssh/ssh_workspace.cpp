#include "workspace/ssh/ssh_workspace.h"

#include "workspace/remote/methods.h"
#include "workspace/remote/remote_workspace.h"
#include "workspace/ssh/dependency_supply.h"
#include "workspace/ssh/ssh_connection.h"

namespace lathe {
namespace {

constexpr std::size_t mostDependenciesOfACall = 32;

/// What a failed request lacked on the server, and has not been sent for it yet.
std::optional<Dependency> firstMissing(const std::string& reply,
                                       const std::vector<Dependency>& supplied)
{
    WireReader reader(reply);
    const CallFailure failure = CallFailure::in(reader).value_or(CallFailure());
    const auto found = std::ranges::find_if(failure.missing, [&](const Dependency& each) {
        return std::ranges::count(supplied, each) == 0;
    });
    return found == failure.missing.end() ? std::nullopt : std::optional(*found);
}

} // namespace

ServerWorkspace connectToServer(const WorkspaceAddress& address, const Path& programs,
                                const ConnectOptions& options, const Progress& progress)
{
    const auto connection = std::make_shared<SshConnection>(address, programs, options, progress);
    const auto plain = connectWorkspace(std::bind_front(&SshConnection::call, connection),
                                        address.host, connection->location());
    const auto supplying = [connection, plain, programs](const std::string& request,
                                                         const Progress& own) {
        std::vector<Dependency> supplied;
        for (;;) {
            std::string reply = connection->call(request, own);
            const std::optional<Dependency> missing = firstMissing(reply, supplied);
            if (!missing || supplied.size() == mostDependenciesOfACall)
                return reply;
            WireReader failed(reply);
            blaming(CallFailure::in(failed).value_or(CallFailure()).message.option(),
                    [&] { supplyDependency(*plain, *missing, request, programs, own); });
            supplied.push_back(*missing);
        }
    };
    return {connectWorkspace(supplying, address.host, connection->location()), connection};
}

} // namespace lathe
