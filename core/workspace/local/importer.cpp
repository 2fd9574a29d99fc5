#include "workspace/local/importer.h"

#include "base/clock.h"
#include "base/encoding.h"
#include "scheduler/run_ids.h"
#include "scheduler/workspace_folder.h"
#include "system/file_lock.h"

#include <algorithm>

namespace lathe {
namespace {

std::string nameOfLog(const LogSource& source, const Path& root, bool sharesFolder)
{
    if (source.describesItself()) // addFacts() puts the log's own name in its place
        return source.run.empty() && source.isInDatabase() ? source.database
                                                           : source.place().filename().string();
    // Alone, names such as version_0 and train say too little.
    const Path start =
        source.folder == root ? root.parent_path().parent_path() : root.parent_path();
    return source.folder.lexically_relative(start).string() +
           (sharesFolder ? " (" + source.formatName() + ")" : "");
}

double newestWrite(const LogSource& source)
{
    const std::vector<Path> files = source.files();
    return files.empty() ? wallTime() : FileStamp::of(files.front()).seconds();
}

} // namespace

std::vector<std::string> importLogs(const Path& workspace, const Path& given, Trashed trashed,
                                    const Progress& progress)
{
    std::error_code missing;
    const Path real = std::filesystem::canonical(given, missing);
    if (missing)
        throw InputError(msg("There is no folder %1.", given));
    const Path root = std::filesystem::is_directory(real) ? real : real.parent_path();
    const Path home = std::filesystem::weakly_canonical(workspace);
    std::vector<LogSource> sources = findLogs(root, progress);
    std::erase_if(sources, [&](const LogSource& source) {
        return source.folder.native().starts_with((home / "runs/").native()) ||
               source.folder.native().starts_with((home / "trash/").native());
    });
    if (sources.empty())
        throw InputError(
            msg("%1 has no TensorBoard event files, trainer_state.json, Lightning "
                "metrics.csv, MLflow store or wandb folder, other than this workspace's own.",
                root));
    for (const LogSource& source : sources) {
        if (validUtf8Length(source.folder.native()) != source.folder.native().size())
            throw InputError(msg("The name of %1 is not UTF-8. Rename it.", source.folder));
    }

    const Path runs = workspace / "runs";
    std::optional<FileLock> lock;
    std::int64_t colour = 0;
    std::vector<std::string> ids;
    for (const LogSource& source : sources) {
        const RunFolder run(runs / runIdFor(source.formatName() + ":" + source.place().string()));
        const Path inTrash = workspace / "trash" / run.id();
        ids.push_back(run.id());
        if (std::filesystem::exists(run.path()) ||
            (trashed == Trashed::Leave && std::filesystem::exists(inTrash)))
            continue;
        if (!lock) {
            createWorkspaceFolder(workspace);
            createFolders(runs);
            lock.emplace(FileLock::acquire(workspace / ".import.lock", 600));
            colour = nextColour(runs);
        }
        if (std::filesystem::exists(inTrash))
            renamePath(inTrash, run.path());
        if (std::filesystem::exists(run.path()))
            continue;
        progress.report({msg("Importing"), std::ssize(ids), std::ssize(sources)});
        PendingFolder pending(run.path());
        const RunFolder draft(pending.path());
        draft.write(ImportRecord{source, root, newestWrite(source)});
        const auto neighbours = std::equal_range(
            sources.begin(), sources.end(), source,
            [](const LogSource& one, const LogSource& other) { return one.folder < other.folder; });
        draft.write(
            RunLabels{.name = nameOfLog(source, root, neighbours.second - neighbours.first > 1),
                      .colour = colour++});
        pending.commit();
    }
    return ids;
}

void ImportWatch::lookWhenDue(const Path& workspace, const std::function<std::set<Path>()>& roots)
{
    const std::lock_guard lock(m_mutex);
    if (m_sinceLook.seconds() < m_pause)
        return;
    m_sinceLook.restart();
    for (const Path& root : roots()) {
        try {
            importLogs(workspace, root, Trashed::Leave, {});
        } catch (const Error&) {
            // The runs that came from there say that their logs are gone.
        }
    }
    m_pause = std::max(3.0, 100 * m_sinceLook.seconds());
}

} // namespace lathe
