#pragma once

#include "widgets/common/background.h"
#include "workspace/api/given_paths.h"
#include "workspace/api/path_questions.h"
#include "workspace/api/workspace.h"

namespace lathe {

// The window's side of given_paths.h. A "given" path is one that the user typed, picked or dropped.

/// Who has named a location. What a server names is never looked for on this machine.
enum class NamedBy { Workspace, User };

/// Answers questions about this machine's files, whichever workspace is open.
const std::shared_ptr<Workspace>& localFiles();

/// What a given path holds, asked on the machine where it is. It uploads nothing.
PathFacts identifyGivenPath(Workspace& workspace, const std::string& given,
                            const Progress& progress);

/// As locateOnWorkspace(), and from then on translated() shows an uploaded copy by the given path.
/// "" stays "".
std::string locateGiven(Workspace& workspace, const std::string& given, const Progress& progress);

bool takesPath(const OptionInfo& option);

/// The failure, without its choices if a server offers them for an option that takes a path:
/// answering would upload a file of the server's choosing.
Failure withoutPathChoices(Failure failure, const Workspace& workspace, const JobType* type);

} // namespace lathe
