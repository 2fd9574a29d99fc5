#include "workspace/remote/server.h"

#include "workspace/remote/methods.h"

namespace lathe {
namespace {

struct ServedCall {
    Workspace& workspace;
    const Progress& progress;
    WireReader request;
    WireWriter reply;

    template <typename Argument>
    Argument nextArgument()
    {
        if constexpr (std::same_as<Argument, Progress>) {
            return progress;
        } else {
            Argument argument{};
            decode(request, argument);
            return argument;
        }
    }

    template <typename Answer, typename... Arguments>
    void serve(Answer (Workspace::*method)(Arguments...))
    {
        // Braces, unlike a call, evaluate from left to right.
        const std::tuple<std::remove_cvref_t<Arguments>...> arguments{
            nextArgument<std::remove_cvref_t<Arguments>>()...};
        request.requireEnd();
        const auto call = [&](const auto&... each) {
            return std::invoke(method, workspace, each...);
        };
        if constexpr (std::is_void_v<Answer>)
            std::apply(call, arguments);
        else
            encode(reply, std::apply(call, arguments));
    }
};

} // namespace

std::string serveRequest(Workspace& workspace, std::string_view request, const Progress& progress)
{
    const MissingDependencies missing;
    try {
        ServedCall call{workspace, progress, WireReader(request)};
        encode(call.reply, std::optional<CallFailure>());
        MethodNumber wanted = 0;
        decode(call.request, wanted);
        WireReader::require(wanted < std::tuple_size_v<decltype(workspaceMethods)>);
        MethodNumber number = 0;
        std::apply(
            [&](auto... methods) { ((number++ == wanted ? call.serve(methods) : void()), ...); },
            workspaceMethods);
        return call.reply.finish();
    } catch (const std::exception&) {
        CallFailure failure = CallFailure::ofCurrentException();
        failure.missing = missing.all();
        return failure.asReply();
    }
}

} // namespace lathe
