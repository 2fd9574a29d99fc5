#include "system/file_manifest.h"

#include "base/hash.h"

#include <set>

namespace lathe {
namespace {

std::optional<FileMismatch> mismatchOf(const Path& file, const ManifestEntry& entry,
                                       const Progress& progress)
{
    using enum FileMismatch::Cause;
    progress.report({msg("Hashing %1", file.filename())});
    try {
        if (const Json bytes = File::openToRead(file).size(); entry.bytes && *entry.bytes != bytes)
            return FileMismatch{Size, file, *entry.bytes, bytes};
        if (const Json hash = hashFile(file, progress); hash != entry.sha256)
            return FileMismatch{Hash, file, entry.sha256, hash};
    } catch (const InputError& error) {
        return FileMismatch{Unreadable, file, entry.sha256, {}, error.message()};
    }
    return std::nullopt;
}

} // namespace

FileManifest manifestOfFolder(const Path& folder)
{
    const std::filesystem::directory_iterator entries(folder);
    FileManifest manifest;
    for (const Path& file : std::set<Path>(begin(entries), end(entries)))
        manifest.push_back({file.filename(), hashFile(file),
                            std::make_optional<Json>(std::filesystem::file_size(file))});
    return manifest;
}

void verifyManifest(const Path& folder, const FileManifest& manifest, const Progress& progress,
                    const std::function<void(const FileMismatch&)>& report)
{
    for (const ManifestEntry& entry : manifest) {
        if (const auto mismatch = mismatchOf(folder / Path(entry.name).filename(), entry, progress))
            report(*mismatch);
    }
}

std::string hashFiles(const std::vector<Path>& files, const Progress& progress)
{
    Hasher hasher;
    for (const Path& file : files)
        hasher.addField(hashFile(file, progress));
    return hasher.finish();
}

} // namespace lathe
