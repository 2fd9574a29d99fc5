#include "workspace/api/upload_plan.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/corpus/folders.h"
#include "data/tables/table_parts.h"
#include "jobs/ancestry.h"
#include "logs/log_source.h"
#include "models/architectures/model_folder.h"
#include "nla/nla_source.h"
#include "system/projects/project_files.h"
#include "workspace/api/workspace.h"

#include <random>
#include <set>

namespace lathe {
namespace {

UploadPlan emptyPlanFor(const Path& given)
{
    const Path path = given.has_filename() ? given : given.parent_path();
    if (!pathExists(path))
        throw InputError(msg(
            "%1 does not exist on this machine. For a path on the server, write remote:%1.", path));
    return {.source = path,
            .name = path.relative_path(),
            .isFolder = std::filesystem::is_directory(path)};
}

void addToPlan(UploadPlan& plan, const Path& file)
{
    if (plan.files.size() == UploadPlan::mostFiles)
        throw InputError(
            msg("%1 holds more than %2 files, which is the most that is sent to a server.",
                plan.source, UploadPlan::mostFiles));
    plan.files.push_back({file, file.relative_path()});
}

/// The run whose output or checkpoint the folder is, or "".
Path runAround(const Path& model)
{
    if (!pathExists(model / sidecarFileName))
        return {};
    const Path parent = std::filesystem::canonical(model).parent_path();
    return pathExists(parent / "run.json")                 ? parent
           : pathExists(parent.parent_path() / "run.json") ? parent.parent_path()
                                                           : Path();
}

/// Whether a folder on the way keeps other users from it. A group here says nothing about one
/// there.
bool isClosedToOthers(const Path& source)
{
    using std::filesystem::perms;
    for (Path above = std::filesystem::canonical(source); above.has_relative_path();
         above = above.parent_path()) {
        const auto status = std::filesystem::status(above);
        if (is_directory(status) && (status.permissions() & perms::others_exec) == perms::none)
            return true;
    }
    return false;
}

bool isArtifactFolder(const Path& folder)
{
    return kindOfFolder(folder) != FolderKind::Other ||
           std::ranges::any_of(std::filesystem::directory_iterator(folder), [](const Path& file) {
               const std::string name = file.filename();
               return file.extension() == ".safetensors" || name == sidecarFileName ||
                      name == nlaFileName || name == "config.json" ||
                      std::ranges::count(tokenizerFileNames, name) > 0;
           });
}

/// A folder that Lathe wrote is sent whole. Of any other, only the kinds of file that Lathe reads
/// are, since a downloaded model has its weights in several more formats.
void addArtifactFolder(UploadPlan& plan, const Path& folder, bool isOwn)
{
    static const std::set<Path> suffixes{".json", ".model", ".safetensors", ".txt", ".yaml"};
    isOwn = isOwn || pathExists(folder / sidecarFileName);
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const Path& path = entry.path();
        const std::string name = path.filename();
        if (name.starts_with('.'))
            continue;
        if (entry.is_regular_file() && (isOwn || suffixes.contains(path.extension())))
            addToPlan(plan, path);
        // sentence-transformers keeps each module in a folder such as 1_Pooling.
        else if (entry.is_directory() && !entry.is_symlink() && (isOwn || name.find('_') == 1))
            addArtifactFolder(plan, path, isOwn);
    }
}

} // namespace

UploadPlan UploadPlan::ofTable(const Path& path)
{
    const TableLocation location = TableLocation::of(path);
    UploadPlan plan = emptyPlanFor(location.stored);
    plan.inside = location.inside;
    if (!plan.isFolder) {
        addToPlan(plan, plan.source);
        return plan;
    }
    for (const TablePart& part : partsOfFolder(plan.source))
        addToPlan(plan, plan.source / part.name);
    return plan;
}

UploadPlan UploadPlan::ofArtifact(const Path& path)
{
    const Path sidecar = nlaSidecarPath(path);
    if (!pathExists(path) && pathExists(sidecar)) // a data set's sidecar is enough
        return ofArtifact(sidecar);
    const Path run = runAround(outputIfRun(path));
    UploadPlan plan = emptyPlanFor(run.empty() ? outputIfRun(path) : canonical(outputIfRun(path)));
    // These say which rows the model has seen, so that training on from it holds out others.
    for (const char* name : {"run.json", trainedInputsFileName, inheritedInputsFileName}) {
        if (!run.empty() && pathExists(run / name))
            addToPlan(plan, run / name);
    }
    if (plan.isFolder) {
        if (isArtifactFolder(plan.source))
            addArtifactFolder(plan, plan.source, kindOfFolder(plan.source) != FolderKind::Other);
        return plan;
    }
    std::set<Path> files{path, sidecar};
    if (std::ranges::count(tokenizerFileNames, path.filename()) > 0) {
        for (const char* name : tokenizerFileNames)
            files.insert(path.parent_path() / name);
        files.insert(path.parent_path() / "config.json");
    }
    for (const Path& file : files) {
        if (file == path || std::filesystem::is_regular_file(file))
            addToPlan(plan, file);
    }
    return plan;
}

UploadPlan UploadPlan::ofProject(const Path& folder, const Progress& progress)
{
    UploadPlan plan = emptyPlanFor(folder);
    if (!plan.isFolder)
        throw InputError(msg("There is no folder %1.", folder));
    std::uint64_t bytes = 0;
    std::pair<std::uint64_t, Path> largest;
    for (const Path& name : projectFiles(plan.source, mostFiles, progress)) {
        const Path file = plan.source / name;
        if (is_directory(std::filesystem::symlink_status(file))) {
            plan.emptyFolders.push_back(plan.name / name);
            continue;
        }
        plan.files.push_back({file, plan.name / name, true});
        const std::uint64_t size = std::filesystem::is_symlink(file) ? 0 : FileStamp::of(file).size;
        bytes += size;
        largest = std::max(largest, {size, name});
    }
    if (bytes > mostProjectBytes)
        throw InputError(msg("%1 holds %2, and at most %3 of a working directory is sent to a "
                             "server. Its largest file is %4. "
                             "List what the program does not need in .gitignore, or set directory "
                             "to a remote: folder.",
                             folder, formatBytes(bytes), formatBytes(mostProjectBytes),
                             largest.second));
    return plan;
}

UploadPlan UploadPlan::ofLogs(const Path& path, const Progress& progress)
{
    UploadPlan plan =
        emptyPlanFor(std::filesystem::is_regular_file(path) ? path.parent_path() : path);
    std::set<Path> files;
    for (const LogSource& log : findLogs(plan.source, progress)) {
        std::ranges::copy(log.files(), std::inserter(files, files.end()));
        std::ranges::copy(log.parameterFiles(), std::inserter(files, files.end()));
        std::error_code none;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(
                 log.folder / "files/media/images", none)) {
            if (log.format == LogSource::Format::Wandb && entry.is_regular_file())
                files.insert(entry.path());
        }
    }
    for (const Path& file : files)
        addToPlan(plan, file);
    return plan;
}

Path UploadPlan::send(Workspace& workspace, UploadedTree::Use use, const std::string& key,
                      const Progress& progress) const
{
    UploadedTree tree = uploadContents(workspace, files, progress);
    tree.folders = emptyFolders;
    tree.folders.push_back(isFolder ? name : name.parent_path());
    tree.isClosed = isClosedToOthers(source);
    tree.use = use;
    tree.key = key;
    return workspace.placeUpload(tree, progress) / name;
}

std::string randomToken()
{
    std::random_device device;
    const std::array words{device(), device(), device(), device()};
    return hashOf(encoded(words)).substr(0, 32);
}

} // namespace lathe
