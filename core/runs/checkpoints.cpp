#include "runs/checkpoints.h"

#include "base/numbers.h"
#include "models/architectures/model_folder.h"
#include "runs/spare_metrics.h"
#include "system/file_lock.h"
#include "system/file_manifest.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr int checkpointVersion = 1;
constexpr const char* manifestName = "checkpoint.json";

/// Throws unless the files match the manifest. `only` is the one file to read, or "" for all.
void verifyCheckpoint(const Path& folder, std::optional<std::int64_t> step, std::string_view only)
{
    const Path path = folder / manifestName;
    const Json manifest = readJsonFile(path);
    requireVersion(manifest, checkpointVersion, path);
    FileManifest files;
    try {
        if ((step && manifest.at("step") != *step) || manifest.at("files").empty())
            throw InputError(msg("%1 does not describe this checkpoint.", path));
        for (const auto& [name, entry] : manifest.at("files").items()) {
            if (only.empty() || name == only)
                files.push_back(
                    {name, entry.at("sha256"), std::make_optional<Json>(entry.at("bytes"))});
        }
    } catch (const Json::exception& error) {
        throw damagedValue(path, error);
    }
    verifyManifest(folder, files, {}, [](const FileMismatch& mismatch) {
        if (mismatch.cause == FileMismatch::Cause::Size)
            throw InputError(msg("%1 has %2 bytes instead of %3.", mismatch.file,
                                 mismatch.found.get<std::uint64_t>(), mismatch.recorded.dump()));
        throw InputError(mismatch.cause == FileMismatch::Cause::Hash
                             ? msg("%1 does not match its hash.", mismatch.file)
                             : mismatch.error);
    });
}

Message damageIn(const Path& folder, std::optional<std::int64_t> step, std::string_view only)
{
    try {
        verifyCheckpoint(folder, step, only);
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

} // namespace

Message damageToCheckpoint(const Path& folder)
{
    const auto step = parseStepName(folder.filename());
    return step || std::filesystem::exists(folder / manifestName) ? damageIn(folder, step, {})
                                                                  : Message();
}

std::string stepName(std::int64_t step)
{
    const std::string digits = std::to_string(step);
    return "step-" + std::string(8 - std::min<std::size_t>(8, digits.size()), '0') + digits;
}

std::optional<std::int64_t> parseStepName(const std::string& name)
{
    const auto step = parseInteger(name.substr(name.find('-') + 1));
    return step && name == stepName(*step) ? step : std::nullopt;
}

Path Checkpoints::folderOf(std::int64_t step) const
{
    return m_run.checkpoints() / stepName(step);
}

std::vector<std::int64_t> Checkpoints::steps() const
{
    std::vector<std::int64_t> found;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(m_run.checkpoints(), missing)) {
        if (const auto step = parseStepName(entry.path().filename()))
            found.push_back(*step);
    }
    std::ranges::sort(found);
    return found;
}

CheckpointInfo Checkpoints::inspect(std::int64_t step) const
{
    return {step, folderSize(folderOf(step)), damageIn(folderOf(step), step, {})};
}

Message Checkpoints::damageToWeights(std::int64_t step) const
{
    return damageIn(folderOf(step), step, weightsFileName);
}

void Checkpoints::requireKnownVersion(std::int64_t step) const
{
    const Path path = folderOf(step) / manifestName;
    const Json manifest = readJsonIfWhole(path);
    if (manifest.contains("version") && manifest["version"].is_number_integer() &&
        manifest["version"] > checkpointVersion)
        requireVersion(manifest, checkpointVersion, path);
}

void Checkpoints::save(std::int64_t step, const std::function<void(const Path&)>& fill) const
{
    extendSpareMetrics(m_run);
    createFolders(m_run.checkpoints());
    PendingFolder folder(folderOf(step));
    fill(folder.path());
    Json files = Json::object();
    for (const ManifestEntry& entry : manifestOfFolder(folder.path()))
        files[entry.name] = {{"bytes", entry.bytes.value()}, {"sha256", entry.sha256}};
    writeJsonFile(folder.path() / manifestName,
                  {{"version", checkpointVersion}, {"step", step}, {"files", files}});
    folder.commit();
}

void Checkpoints::keepOnly(std::set<std::int64_t> kept) const
{
    // The lock keeps a checkpoint from being pinned while it is removed.
    const FileLock lock = FileLock::acquire(m_run.labelsLockFile());
    try {
        const std::vector<std::int64_t> pins = m_run.labels().pins;
        kept.insert(pins.begin(), pins.end());
    } catch (const InputError&) {
        return; // without the labels, any checkpoint could be a pinned one
    }
    for (const std::int64_t step : steps()) {
        if (!kept.contains(step))
            removeFolder(folderOf(step));
    }
}

void Checkpoints::setAside(std::int64_t step) const
{
    const Path aside = folderOf(step).string() + ".damaged";
    removeFolder(aside);
    renamePath(folderOf(step), aside);
}

} // namespace lathe
