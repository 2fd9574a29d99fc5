#include "workspace/local/dependency_install.h"

#include "base/hash.h"
#include "base/wire/wire.h"
#include "models/hub/hub_cache.h"
#include "scheduler/libtorch_copy.h"
#include "scheduler/libtorch_fetch.h"
#include "workspace/api/file_transfer.h"

#include <algorithm>

namespace lathe {
namespace {

/// Whether a snapshot may have a file of that name: at its top, or in the folder of a module.
bool isSnapshotFile(const Path& name)
{
    return isPlainFileName(name.filename()) &&
           (!name.has_parent_path() || isPlainFileName(name.parent_path()));
}

/// An uploaded file of a snapshot is named by its blob, and then by its own name.
std::pair<std::string, Path> blobAndName(const UploadedFile& file)
{
    const std::string whole = file.name;
    const std::size_t slash = whole.find('/');
    WireReader::require(slash != whole.npos);
    return {whole.substr(0, slash), whole.substr(slash + 1)};
}

void installHubFiles(const UploadStore& uploads, const Dependency& dependency,
                     const UploadedTree& tree, const Progress& progress)
{
    requireHubName(dependency.name, dependency.revision);
    WireReader::require(isHexName(tree.key, 40));
    const CachedSnapshot snapshot(dependency.name, tree.key);
    createFolders(snapshot.blobs());
    for (const UploadedFile& file : tree.files) {
        progress.throwIfStopped();
        const auto [blob, name] = blobAndName(file);
        WireReader::require((isHexName(blob, 40) || isHexName(blob, 64)) && isSnapshotFile(name));
        if (!pathExists(snapshot.blobs() / blob))
            linkOrCopyFile(uploads.contentOf(file.hash), snapshot.blobs() / blob);
    }
    // The snapshot counts as cached only once it has these two, or knows that they are absent.
    std::vector<UploadedFile> files = tree.files;
    std::stable_partition(files.begin(), files.end(), [](const UploadedFile& file) {
        const Path name = blobAndName(file).second;
        return name != "config.json" && name != "tokenizer_config.json";
    });
    for (const UploadedFile& file : files)
        snapshot.link(blobAndName(file).second, blobAndName(file).first);
    for (const Path& absent : tree.folders) {
        WireReader::require(isSnapshotFile(absent));
        snapshot.recordAbsent(absent);
    }
    snapshot.recordRevision(dependency.revision);
}

/// The part for the CPU stays beside a whole copy, because runs may be using it. The two share
/// their common files.
void installLibTorch(const UploadStore& uploads, const Path& programs, const Dependency& dependency,
                     const UploadedTree& tree, const Progress& progress)
{
    WireReader::require(dependency.revision == libTorchBuild(programs));
    const LibTorchCopy copy(programs);
    const bool withCuda = dependency.kind == Dependency::Kind::LibTorchWithCuda;
    const FileLock lock = lockLibTorchCache(programs, progress);
    if (copy.find() && !(withCuda && copy.needsFetchForGpus()))
        return;
    const CudaBuild* build = CudaBuild::named(dependency.name);
    WireReader::require(build != nullptr);
    PendingFolder pending(withCuda ? copy.fetchedFolder(*build) : copy.cpuOnlyFolder());
    for (const UploadedFile& file : tree.files) {
        progress.report({msg("Installing LibTorch")});
        WireReader::require(std::all_of(file.name.begin(), file.name.end(), isPlainFileName));
        const Path twin = copy.cpuOnlyFolder() / file.name;
        const bool hasTwin = pathExists(twin) && hashFile(twin, progress) == file.hash;
        createFolders((pending.path() / file.name).parent_path());
        linkOrCopyFile(hasTwin ? twin : uploads.contentOf(file.hash), pending.path() / file.name);
    }
    pending.commit();
}

} // namespace

void installUploadedDependency(const UploadStore& uploads, const Path& programs,
                               const Dependency& dependency, const UploadedTree& tree,
                               const Progress& progress)
{
    using enum Dependency::Kind;
    if (dependency.kind == HubModel || dependency.kind == HubTokenizer)
        installHubFiles(uploads, dependency, tree, progress);
    else if (tree.files.empty())
        provideLibTorch(programs, progress);
    else
        installLibTorch(uploads, programs, dependency, tree, progress);
    for (const UploadedFile& file : tree.files)
        uploads.removeContent(file.hash);
}

} // namespace lathe
