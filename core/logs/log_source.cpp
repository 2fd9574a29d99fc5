#include "logs/log_source.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "logs/event_format.h"
#include "logs/mlflow/mlflow_database.h"
#include "logs/mlflow/mlflow_folder.h"
#include "logs/wandb/wandb_log.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unistd.h>

namespace lathe {
namespace {

constexpr std::array<std::string_view, 5> logFormatNames{"tensorboard", "transformers", "lightning",
                                                         "mlflow", "wandb"};
constexpr const char* trainerStateName = "trainer_state.json";

std::optional<std::int64_t> trainerCheckpointStep(const Path& folder)
{
    constexpr std::string_view prefix = "checkpoint-";
    const std::string name = folder.filename();
    return name.starts_with(prefix) ? parseInteger(name.substr(prefix.size())) : std::nullopt;
}

/// Whether a metrics.csv mentions a step column. Programs other than Lightning use that name too.
bool hasStepColumn(const Path& file)
{
    if (access(file.c_str(), R_OK) != 0)
        return false;
    std::string head(1 << 16, '\0');
    head.resize(File::openToRead(file).readAt(0, head.data(), head.size()));
    std::erase(head, '\0'); // so that UTF-16 reads as ASCII
    std::ranges::replace_if(
        head,
        [](unsigned char each) { return std::isalnum(each) == 0 && each != '_' && each != '/'; },
        ' ');
    return (" " + lowered(head) + " ").find(" step ") != std::string::npos;
}

void findLogsIn(const Path& folder, bool isRoot, std::set<Path>& seen, std::set<LogSource>& found,
                const Progress& progress)
{
    std::error_code unreadable;
    const Path real = std::filesystem::canonical(folder, unreadable);
    if (unreadable || !seen.insert(real).second)
        return;
    progress.report({msg("Looking for logs"), std::ssize(seen)});
    if (const bool isMlflow = isMlflowRunFolder(real); isMlflow || !wandbFileIn(real).empty()) {
        const LogSource log{real, isMlflow ? LogSource::Format::Mlflow : LogSource::Format::Wandb};
        if (!isMlflow || !isDeletedInMlflow(real))
            found.insert(log);
        return; // any log below it is the tool's own copy
    }
    for (const auto& entry : std::filesystem::directory_iterator(real, unreadable)) {
        if (entry.is_directory(unreadable) && !entry.path().filename().native().starts_with('.'))
            findLogsIn(entry.path(), false, seen, found, progress);
        if (!entry.is_regular_file(unreadable))
            continue;
        if (const auto format = formatOfLogFile(entry.path())) {
            const bool isCheckpoint =
                format == LogSource::Format::TrainerState && trainerCheckpointStep(real) && !isRoot;
            found.insert({isCheckpoint ? real.parent_path() : real, *format});
        }
        std::ranges::copy(mlflowRunsIn(entry.path()), std::inserter(found, found.end()));
    }
}

} // namespace

std::string LogSource::formatName() const
{
    return std::string(logFormatNames.at(static_cast<std::size_t>(format)));
}

LogSource::Format LogSource::formatNamed(const std::string& name)
{
    const auto* found = std::ranges::find(logFormatNames, name);
    if (found == logFormatNames.end())
        throw InputError(msg("%1 is not a format of logs that this Lathe reads.", inQuotes(name)));
    return static_cast<Format>(found - logFormatNames.begin());
}

std::vector<Path> LogSource::files() const
{
    if (format == Format::Events)
        return eventFiles(folder);
    if (format == Format::Mlflow)
        return isInDatabase() ? mlflowDatabaseFiles(*this) : mlflowFilesIn(folder);
    if (format == Format::Wandb) {
        const Path file = wandbFileIn(folder);
        return file.empty() ? std::vector<Path>() : std::vector{file};
    }
    std::vector<std::pair<std::int64_t, Path>> places{
        {INT64_MAX, folder / (format == Format::TrainerState ? trainerStateName : "metrics.csv")}};
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        if (const auto step = trainerCheckpointStep(entry.path());
            step && format == Format::TrainerState)
            places.emplace_back(*step, entry.path() / trainerStateName);
    }
    std::ranges::sort(places, std::greater<>());
    std::vector<Path> present;
    for (const auto& [step, path] : places) {
        if (std::filesystem::is_regular_file(path, missing))
            present.push_back(path);
    }
    return present;
}

StampedFiles LogSource::stamps() const
{
    if (isInDatabase())
        return mlflowDatabaseStamps(*this);
    StampedFiles stamped;
    for (const Path& file : files()) {
        const FileStamp stamp = FileStamp::of(file);
        stamped.push_back(
            {file, stamp,
             (format == Format::LightningCsv || format == Format::Mlflow) && !isResting(stamp)});
    }
    return stamped;
}

std::vector<Path> LogSource::parameterFiles() const
{
    std::vector<Path> found{folder / "config.yaml", folder / "hparams.yaml"};
    std::error_code missing;
    std::erase_if(found, [&](const Path& file) {
        return describesItself() || !std::filesystem::is_regular_file(file, missing);
    });
    return found;
}

std::optional<LogSource::Format> formatOfLogFile(const Path& file)
{
    const std::string name = file.filename();
    if (isEventFileName(name))
        return LogSource::Format::Events;
    if (name == trainerStateName)
        return LogSource::Format::TrainerState;
    if (name == "metrics.csv" && hasStepColumn(file))
        return LogSource::Format::LightningCsv;
    return std::nullopt;
}

bool isResting(const FileStamp& stamp)
{
    return std::abs(wallTime() - stamp.seconds()) > 2;
}

std::vector<LogSource> findLogs(const Path& root, const Progress& progress)
{
    std::set<Path> seen;
    std::set<LogSource> found;
    findLogsIn(root, true, seen, found, progress);
    return {found.begin(), found.end()};
}

} // namespace lathe
