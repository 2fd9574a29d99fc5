#include "runs/mending.h"

#include "base/file_lock.h"
#include "runs/spare_copies.h"
#include "runs/spare_metrics.h"

namespace lathe {
namespace {

/// Users do edit options, and one byte can be such an edit. The fingerprint judges that.
bool areEditedOptions(const Path& file, const std::string& spare)
{
    try {
        Job::read(file);
        return !spare.starts_with(readFile(file));
    } catch (const InputError&) {
        return false;
    }
}

/// As PendingFile names it: .NAME.PID-COUNT.partial. A command's own files must not pass for one.
bool isFileDraft(const Path& path)
{
    const std::string numbers = path.stem().extension();
    return path.filename().native().starts_with('.') && path.extension() == ".partial" &&
           numbers.find('-') != std::string::npos &&
           numbers.find_first_not_of(".-0123456789") == std::string::npos;
}

/// Of files. A folder's draft goes when that folder is next written.
void removeDraftsIn(const Path& folder)
{
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        if (isFileDraft(entry.path()))
            std::filesystem::remove(entry.path(), missing);
    }
}

} // namespace

std::string damageToRecords(const RunFolder& run)
{
    for (const Path& file : {run.recordFile(), run.labelsFile(), run.importFile()}) {
        if (spareIfDamaged(file))
            return file.string() +
                   " is damaged, so its spare copy is read. lathe resume puts it back.";
    }
    return {};
}

bool mendRun(const RunFolder& run)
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
        const auto spare = spareIfDamaged(file);
        if (!spare || (file.extension() == ".yaml" && areEditedOptions(file, *spare)))
            return;
        replaceFile(file, *spare);
        restored.push_back(file);
    };
    for (const Path& file : {run.recordFile(), run.labelsFile(), run.importFile(),
                             run.progressFile(), run.hiddenConfigFile()})
        restore(file);
    restore(run.configFile());
    // Before the end, a file of that name is missing by right, or is a command's own.
    if (!run.imported() && run.record().state == RunState::Finished)
        restore(run.resultFile());

    for (const Path& file : restored)
        run.log(file.string() + " was damaged, so its spare copy was put back.");
    if (!restored.empty())
        run.announceChange();
    return !restored.empty();
}

} // namespace lathe
