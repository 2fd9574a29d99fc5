#include "scheduler/libtorch_copy.h"

#include "base/error.h"
#include "base/strings.h"
#include "options/shared_options.h"

#include <sys/utsname.h>

namespace lathe {
namespace {

bool isLibTorchOf(const Path& root, const std::string& version)
{
    try {
        File::openToRead(root / "lib/libtorch_cpu.so");
        return readFile(root / "include/torch/headeronly/version.h").find('"' + version + '"') !=
               std::string::npos;
    } catch (const InputError&) {
        return false;
    }
}

/// The copies of LibTorch that packaging/setup.sh has finished installing: it writes its stamp
/// last.
std::vector<Path> checkoutCopies(const std::string& version)
{
    const Path python = userCacheFolder() / "python";
    const Path stamp = python / "lathe-build.txt";
    std::error_code missing;
    if (!std::filesystem::exists(stamp, missing) || trimmed(readFile(stamp)) != "torch==" + version)
        return {};
    std::vector<Path> roots;
    for (const auto& entry : std::filesystem::directory_iterator(python / "lib", missing))
        roots.push_back(entry.path() / "site-packages/torch");
    return roots;
}

void requireLoaderPath(const Path& folder, const std::string& variable)
{
    if (folder.native().find_first_of(":;") != std::string::npos)
        throw InputError(msg("LibTorch cannot be loaded from %1, because that path has a colon or "
                             "a semicolon. Set %2 to another folder.",
                             folder, variable));
}

} // namespace

Path userCacheFolder()
{
    const std::string cache = environmentVariable("XDG_CACHE_HOME");
    return resolvePath(cache.empty() ? "~/.cache" : cache, ".") / "lathe";
}

std::string libTorchBuild(const Path& programs)
{
    utsname system{};
    uname(&system);
    const Path folder = pathExists(programs / "libtorch.txt") ? programs : programs / "checkout";
    return LibTorchCopy(folder).pinned() + "-" + system.machine;
}

const CudaBuild* cudaBuildIn(const Path& root)
{
    const Path file = root / "version.py";
    if (!pathExists(file)) { // a fetch may not have kept it
        const bool isDefault = pathExists(root / "../nvidia/cu13/lib/libcudart.so.13");
        return isDefault ? &CudaBuild::all().front() : nullptr;
    }
    const std::string text = readFile(file);
    const auto found = std::ranges::find_if(CudaBuild::all(), [&](const CudaBuild& build) {
        return text.find("= '" + build.version + "'\n") != std::string::npos;
    });
    return found == CudaBuild::all().end() ? nullptr : &*found;
}

LibTorchCopy::LibTorchCopy(const Path& programs) : m_programs(programs)
{
    if (const Path pin = programs / "libtorch.txt"; std::filesystem::exists(pin))
        m_pinned = trimmed(readFile(pin));
}

std::optional<Path> LibTorchCopy::find() const
{
    if (m_pinned.empty())
        return std::nullopt;
    if (const Path root = environmentVariable("LATHE_TORCH_ROOT"); !root.empty()) {
        // A queued run is started later, from another folder.
        if (root.is_relative())
            throw InputError(msg("LATHE_TORCH_ROOT is %1, but it must be an absolute path.",
                                 inQuotes(root.string())));
        requireLoaderPath(root, "LATHE_TORCH_ROOT");
        if (!isLibTorchOf(root, m_pinned))
            throw InputError(
                msg("LATHE_TORCH_ROOT is %1, which does not hold the lib and include folders of "
                    "LibTorch %2. Name a copy of that version, or unset it.",
                    root, m_pinned));
        return root;
    }
    requireLoaderPath(userCacheFolder(), "XDG_CACHE_HOME");
    std::vector<Path> roots;
    for (const CudaBuild& build : CudaBuild::all())
        roots.push_back(fetchedFolder(build) / "torch");
    std::ranges::copy(checkoutCopies(m_pinned), std::back_inserter(roots));
    std::erase_if(roots, [&](const Path& root) { return !isLibTorchOf(root, m_pinned); });
    if (roots.size() > 1) {
        const auto best = std::ranges::find(roots, &CudaBuild::forThisMachine(), cudaBuildIn);
        if (best != roots.end())
            return *best;
    }
    if (!roots.empty())
        return roots.front();
    if (isLibTorchOf(cpuOnlyFolder() / "torch", m_pinned))
        return cpuOnlyFolder() / "torch";
    return std::nullopt;
}

Message LibTorchCopy::problem() const
{
    try {
        if (m_pinned.empty() || find())
            return {};
        return msg(
            "LibTorch %1 has not been fetched yet. Run lathe fetch, or launch a run that needs it.",
            m_pinned);
    } catch (const InputError& error) {
        return error.message();
    }
}

Path LibTorchCopy::fetchedFolder(const CudaBuild& build) const
{
    return userCacheFolder() /
           ("libtorch-" + m_pinned + (build.index.empty() ? "" : "-" + build.tag()));
}

Path LibTorchCopy::cpuOnlyFolder() const
{
    return fetchedFolder().string() + "-cpu";
}

bool LibTorchCopy::isCpuOnlyPart() const
{
    return find() == cpuOnlyFolder() / "torch";
}

bool LibTorchCopy::needsFetchForGpus() const
{
    if (m_pinned.empty() || !environmentVariable("LATHE_TORCH_ROOT").empty())
        return false;
    const std::optional<Path> root = find();
    if (!root || isCpuOnlyPart())
        return true;
    const CudaBuild* present = cudaBuildIn(*root);
    const CudaBuild& best = CudaBuild::forThisMachine();
    if (present == &best || pathExists(fetchedFolder(best)))
        return false;
    if (!environmentVariable("LATHE_CUDA").empty())
        return true;
    const GpuSurvey survey = surveyAllGpus();
    return present != nullptr && present->gpusServed(survey) < best.gpusServed(survey);
}

Message LibTorchCopy::obstacleFor(const Gpu& gpu, const GpuSurvey& survey) const
{
    const CudaBuild* build = needsFetchForGpus()
                                 ? &CudaBuild::forThisMachine()
                                 : cudaBuildIn(find().value_or(m_programs / "checkout/torch"));
    return build == nullptr ? Message() : build->obstacleFor(gpu, survey);
}

void LibTorchCopy::requireSupportFor(const Gpu& gpu, const GpuSurvey& survey) const
{
    const Message obstacle = obstacleFor(gpu, survey);
    if (obstacle.empty())
        return;
    const auto other = std::ranges::find_if(CudaBuild::all(), [&](const CudaBuild& each) {
        return each.obstacleFor(gpu, survey).empty();
    });
    if (other == CudaBuild::all().end())
        throw unusableGpu(obstacle,
                          msg("No build of LibTorch serves this driver and GPU together."));
    if (!environmentVariable("LATHE_TORCH_ROOT").empty())
        throw unusableGpu(obstacle, msg("Set LATHE_TORCH_ROOT to a build for CUDA %1, or unset it.",
                                        other->version));
    throw unusableGpu(obstacle,
                      msg("To install the build for CUDA %1, run: LATHE_CUDA=%2 %3 fetch.",
                          other->version, other->version, m_pinned.empty() ? "./lathe" : "lathe"));
}

Environment LibTorchCopy::workerEnvironment() const
{
    if (const Message why = problem(); !why.empty())
        throw Error(why);
    Environment environment = currentEnvironment();
    if (const auto root = find()) {
        std::string& folders = environment["LD_LIBRARY_PATH"];
        folders = (*root / "lib").string() + (folders.empty() ? "" : ":" + folders);
    }
    return environment;
}

} // namespace lathe
