#include "workspace/open_workspace.h"

#include "runs/spare_copies.h"
#include "workspace/local/local_workspace.h"

namespace lathe {

Path defaultWorkspaceFolder()
{
    const std::string data = environmentVariable("XDG_DATA_HOME");
    return resolvePath(data.starts_with('/') ? data : "~/.local/share", ".") / "lathe";
}

WorkspaceAddress chosenWorkspace(const std::string& chosen)
{
    const std::string given = chosen.empty() ? environmentVariable("LATHE_WORKSPACE") : chosen;
    return given.empty() ? WorkspaceAddress{.folder = defaultWorkspaceFolder()}
                         : WorkspaceAddress::parse(given);
}

std::shared_ptr<Workspace> openWorkspace(const Path& folder, const Path& programs, WorkspaceUse use)
{
    if (use == WorkspaceUse::FilesOnly)
        return makeLocalWorkspace(folder, programs);
    if (isForbidden(folder / "runs"))
        throw InputError(msg("This user has no permission to read the workspace %1.", folder));
    if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder))
        throw InputError(msg("The workspace %1 is not a folder.", folder));
    return makeLocalWorkspace(folder, programs);
}

} // namespace lathe
