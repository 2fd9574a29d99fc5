#include "logs/log_source.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "logs/event_format.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unistd.h>

namespace lathe {
namespace {

constexpr std::array<std::string_view, 3> logFormatNames{"tensorboard", "transformers",
                                                         "lightning"};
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
    for (const auto& entry : std::filesystem::directory_iterator(real, unreadable)) {
        const std::string name = entry.path().filename();
        if (entry.is_directory(unreadable) && !name.starts_with('.'))
            findLogsIn(entry.path(), false, seen, found, progress);
        else if (!entry.is_regular_file(unreadable))
            continue;
        else if (isEventFileName(name))
            found.insert({real, LogSource::Format::Events});
        else if (name == trainerStateName)
            found.insert({trainerCheckpointStep(real) && !isRoot ? real.parent_path() : real,
                          LogSource::Format::TrainerState});
        else if (name == "metrics.csv" && hasStepColumn(entry.path()))
            found.insert({real, LogSource::Format::LightningCsv});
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
