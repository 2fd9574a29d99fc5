#include "workspace/ssh/dependency_supply.h"

#include "base/strings.h"
#include "base/wire/wire.h"
#include "models/hub/hub_cache.h"
#include "scheduler/libtorch_copy.h"
#include "scheduler/libtorch_fetch.h"
#include "workspace/ssh/server_bundle.h"

#include <algorithm>

namespace lathe {
namespace {

/// Whether a string in the request is "KEY=NAME", or lists NAME among a sweep's values.
bool isSetInRequest(std::string_view request, const std::string& key, const std::string& name)
{
    for (std::size_t at = 2; (at = request.find(key + "=", at)) != std::string_view::npos; ++at) {
        // The string's length comes before it, in one or two bytes of seven bits.
        const std::size_t last = static_cast<unsigned char>(request[at - 1]);
        const std::size_t first = static_cast<unsigned char>(request[at - 2]);
        const std::string_view setting =
            request.substr(at, last > key.size() ? last : last * 128 + first % 128);
        for (std::string value : splitAt(setting.substr(setting.find('=') + 1), ',')) {
            std::erase_if(value, [](char c) { return c == ' ' || c == '"' || c == '\''; });
            if (value == name)
                return true;
        }
    }
    return false;
}

bool isNamedByUser(const std::string& name, std::string_view request)
{
    const auto names = [&](const OptionInfo& option) {
        return option.kind == OptionInfo::Kind::Model &&
               (std::ranges::count(option.choices, name) > 0 ||
                isSetInRequest(request, option.key, name));
    };
    return request.find(encoded(name)) != std::string_view::npos ||
           std::ranges::any_of(jobTypes(), [&](const JobType& type) {
               return std::ranges::any_of(type.options, names);
           });
}

HubSnapshot fetchForServer(const std::string& host, const Dependency& dependency, HubParts parts,
                           std::string_view request, const Progress& progress)
{
    requireHubName(dependency.name, dependency.revision);
    if (isNamedByUser(dependency.name, request))
        return fetchModel(dependency.name, dependency.revision, parts, progress);
    try {
        return fetchPublicModel(dependency.name, dependency.revision, parts, progress);
    } catch (const InputError& error) {
        throw InputError(sentences(
            {msg("%1 asks for %2, which you did not name, so it is sent only if the hub serves it "
                 "without your token. To send a private model, name it in the job or with --set.",
                 host, inQuotes(dependency.name)),
             error.message()}));
    }
}

/// Reports an upload of many files under one name.
Progress sendingProgress(const Message& stage, const Progress& progress)
{
    return {[stage, &progress](ProgressUpdate update) {
                update.stage = stage;
                progress.report(update);
            },
            progress.stopRequested};
}

UploadedTree uploadHubFiles(Workspace& server, const Dependency& dependency,
                            std::string_view request, const Progress& progress)
{
    const HubParts parts =
        dependency.kind == Dependency::Kind::HubModel ? HubParts::Model : HubParts::Tokenizer;
    const CachedSnapshot snapshot(
        dependency.name,
        fetchForServer(server.host(), dependency, parts, request, progress).commit);
    std::vector<LocalFile> files;
    for (const std::string& name : snapshot.presentFiles(parts))
        files.push_back({std::filesystem::canonical(snapshot.folder() / name), name});
    const Message stage = msg("Sending %1 to %2", dependency.name, server.host());
    UploadedTree tree = uploadContents(server, files, sendingProgress(stage, progress));
    for (std::size_t i = 0; i < files.size(); ++i) {
        // On a disk without links, a snapshot's file does not tell its blob's name.
        const std::string blob = files[i].source.filename();
        tree.files[i].name = Path(isHexName(blob, 40) ? blob : tree.files[i].hash) / files[i].name;
    }
    for (const std::string& name : snapshot.absentFiles(parts))
        tree.folders.emplace_back(name);
    tree.key = snapshot.commit();
    return tree;
}

/// The folder with this machine's LibTorch, which is fetched first if need be. If that is not the
/// `wanted` build, the wanted one is fetched beside it.
Path ownLibTorch(const std::string& host, const Path& programs, const CudaBuild* wanted,
                 const Progress& progress)
{
    try {
        const LibTorchCopy copy(programs);
        if (wanted == nullptr || wanted->index.empty())
            provideLibTorchForCpu(programs, progress);
        const Path root = copy.find().value_or(programs / "checkout/torch");
        const CudaBuild* own = cudaBuildIn(root);
        const bool fits =
            wanted == nullptr || own == wanted || (own == nullptr && wanted->index.empty());
        return std::filesystem::canonical(fits ? root
                                               : provideCudaBuild(programs, *wanted, progress));
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        throw Error(
            sentences({msg("%1 cannot fetch LibTorch, and this machine has none to send.", host),
                       error.message()}));
    }
}

/// Adds the shared libraries below `folder` to `files`, named from `name` on.
void addLibraries(std::map<Path, Path>& files, const Path& folder, const Path& name)
{
    std::error_code missing;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, missing)) {
        const std::string file = entry.path().filename();
        const bool isLibrary = file.ends_with(".so") || file.find(".so.") != std::string::npos;
        if (isLibrary && entry.is_regular_file() && file.find("python") == std::string::npos)
            files.emplace(name / entry.path().lexically_relative(folder), entry.path());
    }
}

std::vector<LocalFile> libTorchFiles(const Path& root, bool withCuda)
{
    const Path header = "include/torch/headeronly/version.h";
    const Path cpuLibrary = "lib/libtorch_cpu.so";
    const Path nvidia = root.parent_path() / "nvidia";
    std::map<Path, Path> sources{{"torch" / header, root / header},
                                 {"torch" / cpuLibrary, root / cpuLibrary}};
    for (const auto& [name, source] : linkedLibraries({root / cpuLibrary})) {
        const Path inWheels = source.lexically_normal().lexically_relative(nvidia);
        sources.emplace(*inWheels.begin() == ".." ? Path("torch/lib") / name : "nvidia" / inWheels,
                        source);
    }
    if (withCuda) {
        if (pathExists(root / "version.py"))
            sources.emplace("torch/version.py", root / "version.py");
        addLibraries(sources, root / "lib", "torch/lib");
        addLibraries(sources, nvidia, "nvidia");
    }
    std::vector<LocalFile> files;
    files.reserve(sources.size());
    for (const auto& [name, source] : sources)
        files.push_back({source, name});
    return files;
}

UploadedTree uploadLibTorch(Workspace& server, const Dependency& dependency, const Path& programs,
                            const Progress& progress)
{
    const std::string host = server.host();
    if (dependency.revision != libTorchBuild(programs))
        throw InputError(msg("%1 cannot fetch LibTorch %2, and this machine's is %3. Set "
                             "LATHE_TORCH_ROOT there to a copy of the version that it needs.",
                             host, inQuotes(dependency.revision),
                             inQuotes(libTorchBuild(programs))));
    const bool withCuda = dependency.kind == Dependency::Kind::LibTorchWithCuda;
    const Path root = ownLibTorch(host, programs,
                                  withCuda ? CudaBuild::named(dependency.name) : nullptr, progress);
    if (withCuda && !pathExists(root / "lib/libtorch_cuda.so"))
        throw InputError(msg("%1 needs LibTorch with CUDA and cannot fetch it, but this machine's, "
                             "in %2, has no CUDA. Set compute.device to cpu, or set "
                             "LATHE_TORCH_ROOT on either machine to a copy with CUDA.",
                             host, root));
    const Message stage = msg("Sending LibTorch to %1, once", host);
    progress.report({stage});
    return uploadContents(server, libTorchFiles(root, withCuda), sendingProgress(stage, progress));
}

} // namespace

void supplyDependency(Workspace& server, const Dependency& dependency, std::string_view request,
                      const Path& programs, const Progress& progress)
{
    using enum Dependency::Kind;
    const UploadedTree tree = dependency.kind == HubModel || dependency.kind == HubTokenizer
                                  ? uploadHubFiles(server, dependency, request, progress)
                                  : uploadLibTorch(server, dependency, programs, progress);
    server.installDependency(dependency, tree, progress);
}

} // namespace lathe
