#include "widgets/common/user_paths.h"

#include "system/process.h"
#include "widgets/common/language.h"
#include "workspace/open_workspace.h"

namespace lathe {

const std::shared_ptr<Workspace>& localFiles()
{
    static const std::shared_ptr<Workspace> files =
        openWorkspace("/", programsFolder(), WorkspaceUse::FilesOnly);
    return files;
}

PathFacts identifyGivenPath(Workspace& workspace, const std::string& given,
                            const Progress& progress)
{
    if (!isMarkedRemote(given))
        return localFiles()->inspect(IdentifyPath{given}, progress);
    return workspace.inspect(IdentifyPath{locateOnWorkspace(workspace, given, progress)}, progress);
}

std::string locateGiven(Workspace& workspace, const std::string& given, const Progress& progress)
{
    if (given.empty())
        return given;
    std::string location = locateOnWorkspace(workspace, given, progress);
    if (needsUpload(workspace, given)) {
        // The files beside it may have been sent too, so map the folder if the name is the same.
        const Path copy(location);
        const Path original = resolvePath(given, ".");
        if (copy.filename() == original.filename())
            showPathAs(copy.parent_path() / "", original.parent_path() / "");
        else
            showPathAs(copy, original);
    }
    return location;
}

bool takesPath(const OptionInfo& option)
{
    using enum OptionInfo::Kind;
    return option.kind == File || option.kind == Folder || option.kind == NamedFiles ||
           option.kind == Model;
}

Failure withoutPathChoices(Failure failure, const Workspace& workspace, const JobType* type)
{
    if (!workspace.host().empty() &&
        (type == nullptr || !type->has(failure.key) || takesPath(type->option(failure.key))))
        failure.choices.clear();
    return failure;
}

} // namespace lathe
