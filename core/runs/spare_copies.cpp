#include "runs/spare_copies.h"

#include "base/hash.h"
#include "base/json.h"

#include <cerrno>
#include <sys/stat.h>
#include <unistd.h>

namespace lathe {
namespace {

constexpr std::size_t spareSealBytes = 65;

Path spareOf(const Path& file)
{
    return spareFolderIn(file.parent_path()) / file.filename();
}

std::string spareSeal(std::string_view bytes)
{
    return hashOf(bytes) + "\n";
}

std::optional<std::string> contentIfAny(const Path& file)
{
    try {
        return pathExists(file) ? std::optional(readFile(file)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

Path spareFolderIn(const Path& run)
{
    return run / ".spare";
}

void createSpareFolderIn(const Path& run)
{
    const Path folder = spareFolderIn(run);
    if (!pathExists(folder) && mkdir(folder.c_str(), 0777) != 0 && errno != EEXIST)
        throw systemError("Cannot create", folder);
}

void writeSpare(const Path& file, std::string_view bytes)
{
    createSpareFolderIn(file.parent_path());
    // Not synced: the seal reveals a copy that a power cut has torn, and the file itself is synced.
    replaceFile(spareOf(file), std::string(bytes) + spareSeal(bytes), Sync::No);
}

bool matchesSpare(const Path& file)
{
    const auto found = contentIfAny(file);
    return found && contentIfAny(spareOf(file)) == *found + spareSeal(*found);
}

std::optional<std::string> readSpare(const Path& file)
{
    const std::string sealed = contentIfAny(spareOf(file)).value_or("");
    if (sealed.size() <= spareSealBytes)
        return std::nullopt;
    std::string spare = sealed.substr(0, sealed.size() - spareSealBytes);
    if (!sealed.ends_with(spareSeal(spare)))
        return std::nullopt;
    return spare;
}

bool differsFromSpare(const Path& file)
{
    const auto found = contentIfAny(file);
    const auto spare = readSpare(file);
    // The copy is written first, so one that is newer than its file is of a write that was cut off.
    if (!found || !spare || found == spare ||
        FileStamp::of(spareOf(file)).modified > FileStamp::of(file).modified)
        return false;
    const Json values = readJsonIfWhole(file);
    return !values.is_null() && values != Json::parse(*spare, nullptr, false);
}

bool isForbidden(const Path& path)
{
    return access(path.c_str(), R_OK) != 0 && errno == EACCES;
}

} // namespace lathe
