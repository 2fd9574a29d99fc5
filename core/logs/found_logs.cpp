#include "logs/found_logs.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "logs/event_format.h"
#include "logs/event_writer.h"
#include "logs/launch_start.h"
#include "logs/log_follower.h"
#include "logs/mlflow/mlflow_database.h"
#include "logs/mlflow/mlflow_folder.h"
#include "logs/mlflow/mlflow_run.h"
#include "logs/wandb/wandb_log.h"

#include <cmath>
#include <set>

namespace lathe {
namespace {

enum FoundRank { EventsRank, TrackerRank, CsvRank, TrainerStateRank };

std::set<std::int64_t> launchesIn(const Path& folder)
{
    std::set<std::int64_t> launches;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        if (const auto launch = parseInteger(entry.path().filename().native()))
            launches.insert(*launch);
    }
    return launches;
}

/// The files and links below a folder. Links are not followed.
std::vector<Path> filesAndLinksBelow(const Path& folder)
{
    std::vector<Path> found;
    std::error_code changed;
    for (std::filesystem::recursive_directory_iterator entry(folder, changed);
         !changed && entry != end(entry); entry.increment(changed)) {
        if (std::error_code gone; entry->is_symlink(gone) || !entry->is_directory(gone))
            found.push_back(entry->path());
    }
    return found;
}

/// Whether the time in an event file's name is before `start`, as in a copy of an earlier log.
bool isNamedBefore(const Path& file, double start)
{
    const std::vector<std::string> parts = splitAt(file.filename().native(), '.');
    const auto mark = std::ranges::find(parts, "tfevents");
    return parts.end() - mark > 1 && parseNumber(mark[1]).value_or(start) < std::floor(start);
}

/// Adds a tag to the JSON object of tags that MLflow gives each run that it starts.
std::string mlflowContextWith(const std::string& launch)
{
    Json tags = Json::parse(environmentVariable("MLFLOW_RUN_CONTEXT"), nullptr, false);
    if (!tags.is_object())
        tags = Json::object();
    tags[mlflowLaunchTag] = launch;
    return dumpJson(tags, -1);
}

} // namespace

std::map<std::string, std::string> FoundLogs::environmentFor(std::int64_t launch,
                                                             const Path& library) const
{
    noteLaunchStart(m_folder, launch);
    const auto before = [](const std::string& ours, const char* variable) {
        const std::string theirs = environmentVariable(variable);
        return theirs.empty() ? ours : ours + ":" + theirs;
    };
    return {{"LATHE_FOUND_LOGS", std::filesystem::weakly_canonical(folderOf(launch))},
            {"LD_PRELOAD", before(library, "LD_PRELOAD")},
            // A program that was built with the address sanitizer would refuse any preloading.
            {"ASAN_OPTIONS", before("verify_asan_link_order=0", "ASAN_OPTIONS")},
            {"MLFLOW_RUN_CONTEXT", mlflowContextWith(tagOf(launch))}};
}

std::string FoundLogs::tagOf(std::int64_t launch) const
{
    return m_folder.parent_path().filename().string() + "/" + std::to_string(launch);
}

Path FoundLogs::convertedFolderOf(std::int64_t launch) const
{
    return folderOf(launch) += ".converted";
}

std::vector<FoundLog> FoundLogs::logsAt(const Path& entry, std::int64_t launch) const
{
    using enum LogSource::Format;
    std::vector<FoundLog> logs;
    const Path origin = entry.lexically_relative(folderOf(launch));
    std::error_code isNoLink;
    const Path target = std::filesystem::read_symlink(entry, isNoLink);
    if (const auto format = formatOfLogFile(entry)) {
        if (!isNoLink && isNamedBefore(entry, launchStartIn(m_folder, launch)))
            return {};
        logs.push_back({{entry.parent_path(), *format},
                        launch,
                        origin.parent_path(),
                        format == Events         ? EventsRank
                        : format == LightningCsv ? CsvRank
                                                 : TrainerStateRank});
    } else if (isNoLink) {
        return {};
    } else if (const bool isMlflow = isMlflowRunFolder(target);
               isMlflow || !wandbFileIn(target).empty()) {
        logs.push_back({{target, isMlflow ? Mlflow : Wandb}, launch, origin, TrackerRank});
    } else if (pathExists(target)) {
        // An MLflow run that the program continues keeps the tag of the launch that began it.
        for (std::int64_t first = 1; first <= launch; ++first) {
            for (const LogSource& run : mlflowRunsIn(target, tagOf(first)))
                logs.push_back({run, launch, origin / run.run, TrackerRank});
        }
    }
    return logs;
}

std::vector<FoundLog> FoundLogs::list() const
{
    std::set<FoundLog> logs;
    for (const std::int64_t launch : launchesIn(m_folder)) {
        const Path converted = convertedFolderOf(launch);
        for (const Path& entry : filesAndLinksBelow(folderOf(launch))) {
            for (const FoundLog& log : logsAt(entry, launch)) {
                if (log.rank != TrackerRank || eventFiles(converted / log.origin).empty())
                    logs.insert(log);
            }
        }
        for (const Path& file : filesAndLinksBelow(converted)) {
            if (isEventFileName(file.filename().native()))
                logs.insert({{file.parent_path()},
                             launch,
                             file.parent_path().lexically_relative(converted),
                             TrackerRank});
        }
    }
    return {logs.begin(), logs.end()};
}

void FoundLogs::keepLink(const Path& link, std::int64_t launch) const
{
    for (const FoundLog& log : pathExists(link) ? logsAt(link, launch) : std::vector<FoundLog>()) {
        if (log.rank != TrackerRank) {
            const Path copy = link.parent_path() / ".copy";
            copyFile(link, copy);
            return renamePath(copy, link);
        }
        LogFollower follower = followerOf(log, m_folder);
        follower.update({});
        writeAsEvents(follower.history(), convertedFolderOf(launch) / log.origin);
        if (const Message& damage = follower.history().warning; !damage.empty())
            throw Error(damage);
    }
    std::filesystem::remove(link);
}

std::vector<Message> FoundLogs::keep() const
{
    std::vector<Message> problems;
    for (const std::int64_t launch : launchesIn(m_folder)) {
        for (const Path& entry : filesAndLinksBelow(folderOf(launch))) {
            try {
                if (std::filesystem::is_symlink(entry))
                    keepLink(entry, launch);
            } catch (const std::exception& error) {
                problems.push_back(causeSentence(error));
            }
        }
    }
    return problems;
}

} // namespace lathe
