#include "workspace/api/given_paths.h"

#include "base/strings.h"
#include "data/tables/table_parts.h"
#include "jobs/scored_rows.h"
#include "models/hub/hub.h"
#include "system/machine.h"
#include "workspace/api/upload_plan.h"
#include "workspace/api/workspace.h"

namespace lathe {
namespace {

/// The absolute path for a marked one. Only the workspace knows its home folder.
Path onWorkspaceMachine(Workspace& workspace, const std::string& marked)
{
    const std::string path = withoutRemoteMark(marked);
    return path.starts_with('~')
               ? workspace.browse("~", {.count = 0}).path.native() + path.substr(1)
               : path;
}

/// Calls `use` with a new folder on the workspace's machine, and removes that afterwards.
template <typename Use>
auto withScratchFolder(Workspace& workspace, const Progress& progress, const Use& use)
{
    const Path scratch =
        workspace.placeUpload({.use = UploadedTree::Use::Private, .key = randomToken()}, progress);
    try {
        auto result = use(scratch);
        workspace.discardUpload(scratch);
        return result;
    } catch (const Error&) {
        workspace.discardUpload(scratch);
        throw;
    }
}

} // namespace

bool needsUpload(const Workspace& workspace, const std::string& given)
{
    return !workspace.host().empty() && !given.empty() && !isMarkedRemote(given) &&
           !isRemoteSource(given) &&
           !(isHubName(given) && !pathExists(given) && !pathExists(nlaSidecarPath(given)));
}

std::string locateOnWorkspace(Workspace& workspace, const std::string& given,
                              const Progress& progress)
{
    if (isMarkedRemote(given))
        return onWorkspaceMachine(workspace, given);
    if (!needsUpload(workspace, given))
        return given;
    const std::string whole = withoutSlice(given);
    const Path path = resolvePath(whole, ".");
    const bool isTable = holdsTable(path) || TableLocation::of(path).stored != path;
    const UploadPlan plan = isTable ? UploadPlan::ofTable(path) : UploadPlan::ofArtifact(path);
    const Path copy = plan.send(workspace, UploadedTree::Use::Shared, {}, progress);
    return (plan.inside.empty() ? copy : copy / plan.inside).native() + given.substr(whole.size());
}

std::string asUserPath(const Workspace& workspace, const Path& path)
{
    return workspace.host().empty() || path.empty() ? path.native() : markedRemote(path);
}

Job withUserPaths(const Workspace& workspace, const Job& job)
{
    return withPaths(job, [&](const OptionInfo&, const std::string& path) {
        return asUserPath(workspace, path);
    });
}

std::vector<std::string> importGivenFolder(Workspace& workspace, const std::string& given,
                                           const Progress& progress)
{
    if (isMarkedRemote(given))
        return workspace.import(onWorkspaceMachine(workspace, given), progress);
    if (workspace.host().empty())
        return workspace.import(resolvePath(given, "."), progress);
    const UploadPlan plan =
        UploadPlan::ofLogs(std::filesystem::weakly_canonical(resolvePath(given, ".")), progress);
    const Path copy = plan.send(workspace, UploadedTree::Use::Mirror,
                                hostName() + ":" + plan.source.native(), progress);
    try {
        return workspace.import(copy, progress);
    } catch (const InputError& error) {
        throw error.reworded(error.message().edited([&](const std::string& text) {
            return replaced(text, copy.native(), plan.source.native());
        }));
    }
}

std::vector<HeldCategories> exportToGivenFolder(Workspace& workspace, const std::string& location,
                                                const std::string& given, const Progress& progress)
{
    if (isMarkedRemote(given))
        return workspace.exportModel(location, onWorkspaceMachine(workspace, given), progress);
    const Path target = resolvePath(given, ".");
    if (workspace.host().empty())
        return workspace.exportModel(location, target, progress);
    if (pathExists(target) && !(is_directory(target) && std::filesystem::is_empty(target)))
        throw InputError(msg("%1 exists already. Choose a new or an empty folder.", target));
    return withScratchFolder(workspace, progress, [&](const Path& scratch) {
        auto held = workspace.exportModel(location, scratch / "model", progress);
        downloadInto(workspace, scratch / "model", target, progress);
        return held;
    });
}

std::uint64_t saveRowsToGivenFile(Workspace& workspace, const std::string& run,
                                  const std::string& given, const std::string& filter,
                                  const Progress& progress)
{
    const auto save = [&](const Path& file) {
        return workspace.ask(run, SaveScoredRows{file, filter}, progress);
    };
    if (isMarkedRemote(given))
        return save(onWorkspaceMachine(workspace, given));
    const Path target = resolvePath(given, ".");
    if (!is_directory(target.parent_path()))
        throw InputError(msg("There is no folder %1.", target.parent_path()));
    if (workspace.host().empty())
        return save(target);
    return withScratchFolder(workspace, progress, [&](const Path& scratch) {
        const std::uint64_t rows = save(scratch / target.filename());
        downloadAs(workspace, scratch / target.filename(), target, progress);
        return rows;
    });
}

} // namespace lathe
