#include "runs/run_repair.h"

#include "runs/spare_copies.h"
#include "runs/spare_metrics.h"
#include "system/file_lock.h"

namespace lathe {
namespace {

/// YAML that is cut short still parses, so a prefix of the spare copy counts as damage too. Any
/// other options that parse are an edit, which the fingerprint check accepts or refuses.
bool areDamagedOptions(const Path& file, const std::string& spare)
{
    try {
        Job::read(file);
        const std::string found = readFile(file);
        return found.size() < spare.size() && spare.starts_with(found);
    } catch (const InputError&) {
        return !isForbidden(file);
    }
}

/// The content of the file's spare copy; nothing unless the file is damaged.
std::optional<std::string> spareIfDamaged(const RunFolder& run, const Path& file)
{
    auto spare = matchesSpare(file) ? std::nullopt : readSpare(file);
    if (!spare ||
        !(file.extension() == ".yaml" ? areDamagedOptions(file, *spare) : run.isDamaged(file)))
        return std::nullopt;
    return spare;
}

/// Whether this is a PendingFile's draft, .NAME.PID-COUNT.partial, and not a command's own file.
bool isFileDraft(const Path& path)
{
    const std::string numbers = path.stem().extension();
    return path.filename().native().starts_with('.') && path.extension() == ".partial" &&
           numbers.find('-') != std::string::npos &&
           numbers.find_first_not_of(".-0123456789") == std::string::npos;
}

/// Removes the drafts of files. A folder's draft goes when that folder is next written.
void removeDraftsIn(const Path& folder)
{
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        if (isFileDraft(entry.path()))
            std::filesystem::remove(entry.path(), missing);
    }
}

} // namespace

Message damageToRecords(const RunFolder& run)
{
    for (const Path& file : {run.recordFile(), run.labelsFile(), run.importFile()}) {
        if (spareIfDamaged(run, file))
            return msg("%1 is damaged, so its spare copy is read. lathe resume puts it back.",
                       file);
    }
    return {};
}

std::vector<std::string> editedRecords(const RunFolder& run, RunState state)
{
    std::vector<Path> files{run.recordFile(), run.labelsFile(), run.importFile()};
    // Until the run has finished, progress.json is mostly written without a spare copy.
    if (state == RunState::Finished)
        files.insert(files.end(), {run.resultFile(), run.progressFile()});
    std::vector<std::string> names;
    for (const Path& file : files) {
        if (differsFromSpare(file) && !run.isDamaged(file))
            names.push_back(file.filename());
    }
    return names;
}

Message whyUnreadable(const RunFolder& run)
{
    for (const Path& path : {run.path(), run.recordFile(), run.importFile(), run.labelsFile(),
                             run.configFile(), run.resultFile()}) {
        if (isForbidden(path))
            return msg("The run %1 is unreadable: this user has no permission to read %2.",
                       run.id(), path);
    }
    return {};
}

bool repairRun(const RunFolder& run)
{
    const auto lock = FileLock::tryAcquire(run.lockFile());
    if (!lock)
        return false;
    const FileLock labelsLock = FileLock::acquire(run.labelsLockFile());
    for (const Path& folder : {run.path(), spareFolderIn(run.path()), run.parts(), run.merges(),
                               run.merges() / "scores", run.predictionsFile("").parent_path()})
        removeDraftsIn(folder);

    std::vector<Path> restored = restoreMetrics(run);
    const auto restore = [&](const Path& file) {
        const auto spare = spareIfDamaged(run, file);
        if (!spare)
            return;
        // The damage may be a typo in an edit, which its author will want back.
        if (FileStamp::of(file).size > 0)
            copyFile(file, file.string() + ".damaged");
        replaceFile(file, *spare);
        restored.push_back(file);
    };
    for (const Path& file : {run.recordFile(), run.labelsFile(), run.importFile(),
                             run.progressFile(), run.hiddenConfigFile()})
        restore(file);
    restore(run.configFile());
    // Until the run has finished, result.json is rightly missing, or is a command's own file.
    if (!run.imported() && run.record().state == RunState::Finished)
        restore(run.resultFile());

    for (const Path& file : restored)
        run.log(file.string() + " was damaged, so its spare copy was put back.");
    if (!restored.empty())
        run.announceChange();
    return !restored.empty();
}

} // namespace lathe
