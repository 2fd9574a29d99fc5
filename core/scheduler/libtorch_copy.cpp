#include "scheduler/libtorch_copy.h"

#include "base/error.h"
#include "base/strings.h"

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

LibTorchCopy::LibTorchCopy(const Path& programs)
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
    if (isLibTorchOf(fetchedFolder() / "torch", m_pinned))
        return fetchedFolder() / "torch";
    for (const Path& root : checkoutCopies(m_pinned)) {
        if (isLibTorchOf(root, m_pinned))
            return root;
    }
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

Path LibTorchCopy::fetchedFolder() const
{
    return userCacheFolder() / ("libtorch-" + m_pinned);
}

Path LibTorchCopy::cpuOnlyFolder() const
{
    return fetchedFolder().string() + "-cpu";
}

bool LibTorchCopy::isCpuOnlyPart() const
{
    return find() == cpuOnlyFolder() / "torch";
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
