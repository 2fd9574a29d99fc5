#include "runs/run_folder.h"

#include "base/clock.h"
#include "base/strings.h"
#include "options/command_secrets.h"
#include "options/fingerprint.h"
#include "runs/moved_workspace.h"
#include "runs/spare_copies.h"
#include "runs/stored_messages.h"
#include "system/file_lock.h"

#include <algorithm>
#include <array>
#include <fcntl.h>
#include <sys/stat.h>

namespace lathe {
namespace {

constexpr int runFormatVersion = 1;
constexpr std::array<std::string_view, 9> stateNames{"queued",  "running",  "stopping",
                                                     "stopped", "finished", "failed",
                                                     "crashed", "imported", "unreadable"};

template <typename Convert>
auto parseRunFile(Json file, const Path& path, Convert convert)
{
    requireVersion(file, runFormatVersion, path);
    file.erase("version");
    try {
        return convert(file);
    } catch (const Json::exception& error) {
        throw damagedValue(path, error);
    }
}

/// Reads one of a run's JSON files, from its spare copy if the file itself is gone or does not
/// parse.
template <typename Convert>
auto readRunFile(const Path& path, Convert convert)
{
    try {
        return parseRunFile(readJsonFile(path), path, convert);
    } catch (const InputError&) {
        const auto spare = isForbidden(path) ? std::nullopt : readSpare(path);
        if (!spare)
            throw;
        return parseRunFile(parseJson(*spare, path), path, convert);
    }
}

RunRecord recordFromJson(const Json& file)
{
    return RunRecord{file.at("job"),
                     parseState(file.at("state")),
                     file.at("created"),
                     storedMessage(file, "error"),
                     file.at("stop_at"),
                     file.at("fingerprint"),
                     file.at("launches"),
                     {file.at("rows_per_step"), file.at("rows_per_epoch")},
                     file.at("given"),
                     file.value("parent", Json()),
                     storedMessages(file, "notes"),
                     storedMessages(file, "warnings")};
}

ImportRecord importFromJson(const Json& file)
{
    const LogSource source{file.at("folder").get<std::string>(),
                           LogSource::formatNamed(file.at("format")), file.value("database", ""),
                           file.value("run", "")};
    return ImportRecord{source, file.at("root").get<std::string>(), file.at("created")};
}

std::string runFileText(const Json& fields)
{
    Json file{{"version", runFormatVersion}};
    file.update(fields);
    return dumpJson(file) + "\n";
}

void writeRunFile(const Path& path, const Json& fields, Sync sync = Sync::Yes)
{
    const std::string text = runFileText(fields);
    if (sync == Sync::Yes) // what may be lost in a power cut needs no copy
        writeSpare(path, text);
    replaceFile(path, text, sync);
}

Json fieldsOfRecord(const RunRecord& record)
{
    // The empty fields keep their places in the file, and are filled in below.
    Json fields{{"job", record.job},
                {"state", stateName(record.state)},
                {"created", record.created},
                {"error", nullptr},
                {"stop_at", record.stopAt},
                {"rows_per_step", record.pace.rowsPerStep},
                {"rows_per_epoch", record.pace.rowsPerEpoch},
                {"given", record.givenKeys},
                {"parent", record.parent},
                {"notes", nullptr},
                {"warnings", nullptr},
                {"fingerprint", record.fingerprint},
                {"launches", record.launches}};
    storeMessage(fields, "error", record.error);
    storeMessages(fields, "notes", record.notes);
    storeMessages(fields, "warnings", record.warnings);
    return fields;
}

/// Replaces `target` by overwriting and renaming `reserve`, which needs no new disk space.
void replaceThrough(const Path& reserve, const Path& target, std::string_view text)
{
    File file = File::openToUpdate(reserve);
    file.writeAt(0, text);
    file.truncate(text.size());
    file.sync();
    renamePath(reserve, target);
}

} // namespace

std::string stateName(RunState state)
{
    return std::string(stateNames.at(static_cast<std::size_t>(state)));
}

RunState parseState(const std::string& name)
{
    const auto found = std::ranges::find(stateNames, name);
    if (found == stateNames.end())
        throw InputError(msg("%1 is not the state of a run.", inQuotes(name)));
    return static_cast<RunState>(found - stateNames.begin());
}

bool isActive(RunState state)
{
    return state == RunState::Queued || state == RunState::Running || state == RunState::Stopping;
}

std::uint32_t paletteColour(std::int64_t place)
{
    constexpr std::array<std::uint32_t, 6> colours{0x0072B2, 0xD55E00, 0x009E73,
                                                   0xCC79A7, 0xE69F00, 0x56B4E9};
    return colours.at(static_cast<std::uint64_t>(place) % colours.size());
}

Json toJson(const RunLabels& labels)
{
    return {{"name", labels.name},  {"tags", labels.tags},         {"note", labels.note},
            {"pins", labels.pins},  {"archived", labels.archived}, {"colour", labels.colour},
            {"sweep", labels.sweep}};
}

RunLabels labelsFromJson(const Json& json)
{
    return {json.at("name"),
            json.at("tags"),
            json.at("note"),
            json.at("pins"),
            json.value("archived", false),
            json.value("colour", std::int64_t{0}),
            json.value("sweep", "")};
}

Json toStoredJson(const RunProgress& progress)
{
    Json fields{{"stage", nullptr},
                {"step", progress.step},
                {"total_steps", progress.totalSteps},
                {"examples_per_second", progress.examplesPerSecond},
                {"seconds_left", progress.secondsLeft},
                {"best_metric", progress.bestMetric},
                {"best_value", progress.bestValue},
                {"best_step", progress.bestStep},
                {"peak_memory", progress.peakMemory}};
    storeMessage(fields, "stage", progress.stage);
    if (!progress.warning.empty())
        storeMessage(fields, "warning", progress.warning);
    return fields;
}

RunProgress progressFromJson(const Json& json)
{
    return {storedMessage(json, "stage"),
            json.at("step"),
            json.at("total_steps"),
            json.at("examples_per_second"),
            json.at("seconds_left"),
            json.at("best_metric"),
            json.at("best_value"),
            json.at("best_step"),
            json.value("peak_memory", std::uint64_t{0}),
            json.contains("warning") ? storedMessage(json, "warning") : Message()};
}

bool RunFolder::isShared() const
{
    return pathExists(hiddenConfigFile());
}

Path RunFolder::predictionsFile(const std::string& split) const
{
    return m_path / "predictions" / (split + ".csv");
}

RunRecord RunFolder::record() const
{
    if (pathExists(importFile()))
        throw InputError(
            msg("The run %1 was imported from another tool, so Lathe has only its metrics.", id()));
    return readRunFile(recordFile(), recordFromJson);
}

Job RunFolder::job() const
{
    Job job = Job::read(configFile());
    const RunRecord run = record();
    job.setRules(rulesOf(run.fingerprint));
    return hideSecrets(WorkspaceMove(*this, run.launches, job).appliedTo(job), id()).job;
}

RunLabels RunFolder::labels() const
{
    return readRunFile(labelsFile(), labelsFromJson);
}

std::optional<ImportRecord> RunFolder::imported() const
{
    if (!pathExists(importFile()))
        return std::nullopt;
    return readRunFile(importFile(), importFromJson);
}

RunProgress RunFolder::progress() const
{
    try {
        return pathExists(progressFile()) ? readRunFile(progressFile(), progressFromJson)
                                          : RunProgress();
    } catch (const InputError&) {
        return {};
    }
}

LogTree RunFolder::metricLogs() const
{
    if (const auto foreign = imported())
        return LogTree(foreign->source);
    const auto launches = [folder = *this] {
        const RunRecord record = folder.record();
        std::vector<double> times;
        for (const Json& launch : record.launches)
            times.push_back(launch.value("time", 0.0));
        return times;
    };
    return LogTree({m_path}, isShared() ? launches : LogTree::Launches());
}

Json RunFolder::result() const
{
    return readRunFile(resultFile(), [](const Json& file) { return file; });
}

bool RunFolder::isDamaged(const Path& file) const
{
    try {
        parseRunFile(readJsonFile(file), file, [&](const Json& fields) {
            if (file == recordFile())
                recordFromJson(fields);
            else if (file == labelsFile())
                labelsFromJson(fields);
            else if (file == importFile())
                importFromJson(fields);
            else if (file == progressFile())
                progressFromJson(fields);
        });
        return false;
    } catch (const InputError&) {
        return !isForbidden(file);
    }
}

void RunFolder::write(const RunRecord& record) const
{
    // A run is queued just after its options are written, and they then stay as they are.
    if (record.state == RunState::Queued && std::filesystem::exists(configFile()))
        writeSpare(configFile(), readFile(configFile()));
    writeRunFile(recordFile(), fieldsOfRecord(record));
}

void RunFolder::write(const RunLabels& labels) const
{
    writeRunFile(labelsFile(), toJson(labels));
}

void RunFolder::write(const ImportRecord& record) const
{
    const LogSource& source = record.source;
    Json fields{{"folder", source.folder.string()},
                {"format", source.formatName()},
                {"root", record.root.string()},
                {"created", record.created}};
    if (source.isInDatabase())
        fields.update({{"database", source.database}, {"run", source.run}});
    writeRunFile(importFile(), fields);
}

void RunFolder::write(const RunProgress& progress, Sync sync) const
{
    writeRunFile(progressFile(), toStoredJson(progress), sync);
}

void RunFolder::writeResult(Json result) const
{
    for (const std::string& warning : inEnglish(record().warnings))
        result["warnings"].push_back(warning);
    writeRunFile(resultFile(), result);
}

void RunFolder::recordEnd(RunState state, const Message& error) const
{
    std::error_code ignored;
    std::filesystem::resize_file(reserveFile(), FileStamp::of(reserveFile()).size / 2, ignored);
    log("The run " + stateName(state) + " at step " + std::to_string(progress().step) + "." +
        (error.empty() ? "" : " ") + error.english());
    RunRecord ended = record();
    ended.state = state;
    ended.error = error;
    try {
        write(ended);
    } catch (const Error&) {
        // Whatever fills the disk has taken the half of the reserve that was given back. The other
        // half must hold the record, if need be without the translatable forms of its messages.
        Json fields = fieldsOfRecord(ended);
        if (runFileText(fields).size() > FileStamp::of(reserveFile()).size)
            dropTranslatableForms(fields);
        replaceThrough(reserveFile(), recordFile(), runFileText(fields));
    }
    std::filesystem::remove(reserveFile(), ignored);
    std::filesystem::remove(stopFile(), ignored);
    std::filesystem::remove(killFile(), ignored);
}

bool RunFolder::isAskedToStop() const
{
    return pathExists(stopFile()) || pathExists(killFile());
}

void RunFolder::editLabels(const std::function<void(RunLabels&)>& edit) const
{
    const FileLock lock = FileLock::acquire(labelsLockFile());
    RunLabels current = labels();
    edit(current);
    write(current);
    announceChange();
}

void RunFolder::announceChange() const
{
    utimensat(AT_FDCWD, m_path.parent_path().c_str(), nullptr, 0);
}

void RunFolder::log(const std::string& message) const
{
    try {
        File::openToAppend(logFile()).write(formatTime(wallTime()) + "  " + message + "\n");
    } catch (const Error&) {
        // run.json records the cause when the run fails for the same reason.
    }
}

Path outputIfRun(const Path& path)
{
    const RunFolder run(path);
    return pathExists(run.configFile()) && pathExists(run.output()) ? run.output() : path;
}

} // namespace lathe
