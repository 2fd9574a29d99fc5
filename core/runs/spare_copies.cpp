#include "runs/spare_copies.h"

#include "base/hash.h"
#include "base/json.h"

#include <cerrno>
#include <numeric>
#include <sys/stat.h>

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

bool isOneByteOff(std::string_view one, std::string_view other)
{
    return one.size() == other.size() &&
           std::inner_product(one.begin(), one.end(), other.begin(), 0, std::plus<>(),
                              std::not_equal_to<>()) == 1;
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
    // Not synced: the seal tells one that a power cut has torn, and the file itself is synced.
    replaceFile(spareOf(file), std::string(bytes) + spareSeal(bytes), Sync::No);
}

bool matchesSpare(const Path& file)
{
    const auto found = contentIfAny(file);
    return found && contentIfAny(spareOf(file)) == *found + spareSeal(*found);
}

std::optional<std::string> spareIfDamaged(const Path& file)
{
    // The copy is written first and so read last: it is then never the older of the two.
    const std::string found = contentIfAny(file).value_or("");
    const std::string sealed = contentIfAny(spareOf(file)).value_or("");
    if (sealed.size() <= spareSealBytes)
        return std::nullopt;
    std::string spare = sealed.substr(0, sealed.size() - spareSealBytes);
    if (spare == found || !sealed.ends_with(spareSeal(spare)))
        return std::nullopt;
    if (spare.starts_with(found) || isOneByteOff(spare, found) ||
        (file.extension() == ".json" && !Json::accept(found)))
        return spare;
    return std::nullopt;
}

} // namespace lathe
