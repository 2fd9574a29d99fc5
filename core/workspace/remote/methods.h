#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

// A request is the place of a method in this list, then its arguments but for a Progress. A reply
// is an optional CallFailure, then the answer if there is no failure.
inline constexpr std::tuple workspaceMethods{
    &Workspace::location,     &Workspace::devices,       &Workspace::diagnose,
    &Workspace::browse,       &Workspace::download,      &Workspace::upload,
    &Workspace::check,        &Workspace::preview,       &Workspace::placeFiles,
    &Workspace::exampleJob,   &Workspace::forkJob,       &Workspace::launch,
    &Workspace::sweep,        &Workspace::resume,        &Workspace::requestStop,
    &Workspace::queue,        &Workspace::label,         &Workspace::setTrashed,
    &Workspace::trashedRuns,  &Workspace::import,        &Workspace::list,
    &Workspace::changesSince, &Workspace::summary,       &Workspace::details,
    &Workspace::history,      &Workspace::log,           &Workspace::checkpoints,
    &Workspace::compare,      &Workspace::exportModel,   &Workspace::writeSidecar,
    &Workspace::askEncoded,   &Workspace::inspectEncoded};

using MethodNumber = std::uint16_t;

/// An exception on its way to the caller, who throws it again.
struct CallFailure {
    enum class Kind { Error, Input, Cancelled, OutOfMemory };

    Kind kind = Kind::Error;
    Message message;
    std::vector<std::string> choices; ///< of an InputError
};

} // namespace lathe
