#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

// A request is the place of a method in this list, then its arguments but for a Progress. A reply
// is an optional CallFailure, then the answer if there is no failure.
inline constexpr std::tuple workspaceMethods{
    // A second sending of these must not be carried out.
    &Workspace::launch, &Workspace::sweep, &Workspace::resume, &Workspace::setTrashed,
    &Workspace::exportModel, &Workspace::writeSidecar, &Workspace::installDependency,
    // These change nothing, or nothing more the second time.
    &Workspace::devices, &Workspace::diagnose, &Workspace::browse, &Workspace::download,
    &Workspace::upload, &Workspace::placeUpload, &Workspace::discardUpload, &Workspace::check,
    &Workspace::preview, &Workspace::placeFiles, &Workspace::exampleJob, &Workspace::forkJob,
    &Workspace::requestStop, &Workspace::queue, &Workspace::label, &Workspace::trashedRuns,
    &Workspace::import, &Workspace::list, &Workspace::changesSince, &Workspace::summary,
    &Workspace::details, &Workspace::history, &Workspace::log, &Workspace::checkpoints,
    &Workspace::compare, &Workspace::askEncoded, &Workspace::inspectEncoded};

using MethodNumber = std::uint16_t;

template <auto Method>
struct MethodTag {
};

/// The place of a method in workspaceMethods. One that is not listed fails to compile.
template <auto Method, MethodNumber Number = 0>
constexpr MethodNumber numberOf()
{
    constexpr auto listed = std::get<Number>(workspaceMethods);
    if constexpr (std::same_as<MethodTag<listed>, MethodTag<Method>>)
        return Number;
    else
        return numberOf<Method, Number + 1>();
}

inline bool mustHappenOnce(std::string_view request)
{
    return decoded<MethodNumber>(request.substr(0, sizeof(MethodNumber))) <=
           numberOf<&Workspace::installDependency>();
}

/// An exception on its way to the caller, who throws it again.
struct CallFailure {
    enum class Kind { Error, Input, Cancelled, OutOfMemory };

    Kind kind = Kind::Error;
    Message message;
    std::vector<std::string> choices; ///< of an InputError
    std::vector<Dependency> missing;  ///< with these, the same request may succeed

    /// Describes the exception that is being handled.
    static CallFailure ofCurrentException();
    /// The failure that a reply holds, if any.
    static std::optional<CallFailure> in(WireReader& reply);

    std::string asReply() const;
    [[noreturn]] void throwAgain() const;
};

/// The first packet from lathe serve.
struct ServerHello {
    std::string version;
    std::optional<CallFailure> failure; ///< why the workspace cannot be opened
    Path location;
};

} // namespace lathe
