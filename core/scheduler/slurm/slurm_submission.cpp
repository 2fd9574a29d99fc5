#include "scheduler/slurm/slurm_submission.h"

#include "base/numbers.h"
#include "runs/stored_messages.h"
#include "scheduler/queue_ticket.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lathe {
namespace {

constexpr int slurmFilesVersion = 1;

std::string lastLaunchOf(const RunRecord& record)
{
    const Json& launches = record.launches;
    const bool hasTime = launches.is_array() && !launches.empty() &&
                         launches.back().contains("time") && launches.back()["time"].is_number();
    return formatFixed(hasTime ? launches.back()["time"].get<double>() * 1000 : 0.0, 0);
}

} // namespace

SlurmRequest SlurmRequest::read(const Path& file)
{
    const Json fields = readJsonFile(file);
    requireVersion(fields, slurmFilesVersion, file);
    try {
        return {{fields.at("programs").get<std::string>(), fields.at("configuration")},
                fields.at("options"),
                fields.at("gpus")};
    } catch (const Json::exception& error) {
        throw damagedValue(file, error);
    }
}

void SlurmRequest::write(const Path& file) const
{
    writeJsonFile(file, {{"version", slurmFilesVersion},
                         {"programs", programs.folder.string()},
                         {"configuration", programs.configuration},
                         {"options", options},
                         {"gpus", hasGpus}});
}

SlurmSubmission::SlurmSubmission(RunFolder run, std::string launch)
    : m_run(std::move(run)), m_launch(std::move(launch))
{
}

std::optional<SlurmSubmission> SlurmSubmission::of(const RunFolder& run, const RunRecord& record)
{
    SlurmSubmission submission(run, lastLaunchOf(record));
    return pathExists(submission.folder()) ? std::optional(std::move(submission)) : std::nullopt;
}

SlurmSubmission SlurmSubmission::create(const RunFolder& run, const SlurmRequest& request)
{
    SlurmSubmission submission(run, lastLaunchOf(run.record()));
    createFolders(submission.folder());
    // Paths and values reach the job as its arguments, so no shell ever reads them.
    replaceFile(submission.scriptFile(), "#!/bin/sh\nexec \"$@\"\n");
    request.write(submission.requestFile());
    File::create(submission.folder() / held);
    createFolders(ticketFolder(run.workspace()));
    request.write(submission.ticketFile());
    submission.write(SlurmStatus());
    return submission;
}

std::vector<SlurmSubmission> SlurmSubmission::withTickets(const Path& workspace)
{
    std::vector<SlurmSubmission> found;
    std::error_code missing;
    for (const auto& entry :
         std::filesystem::directory_iterator(ticketFolder(workspace), missing)) {
        const Path name = entry.path().stem(); // RUN.LAUNCH
        if (entry.path().extension() == ".json" && name.has_extension())
            found.emplace_back(RunFolder(workspace / "runs" / name.stem()),
                               name.extension().native().substr(1));
    }
    std::ranges::sort(found, {}, &SlurmSubmission::m_launch);
    return found;
}

Path SlurmSubmission::ticketFile() const
{
    return ticketFolder(m_run.workspace()) / (m_run.id() + "." + m_launch + ".json");
}

Path SlurmSubmission::scriptFile() const
{
    return folder() / ("lathe-" + m_run.id() + "-" + m_launch + ".sh");
}

bool SlurmSubmission::isActive() const
{
    if (!pathExists(m_run.path()))
        return false;
    const RunRecord record = m_run.record();
    return lathe::isActive(record.state) && lastLaunchOf(record) == m_launch;
}

bool SlurmSubmission::isOurs() const
{
    struct stat ticket {};
    return stat(ticketFile().c_str(), &ticket) == 0 && ticket.st_uid == geteuid();
}

SlurmSubmission::Token SlurmSubmission::token() const
{
    std::error_code failure;
    for (const auto& entry : std::filesystem::directory_iterator(folder(), failure)) {
        const std::string name = entry.path().filename();
        if (name == held || name == waiting)
            return name == held ? Token::Held : Token::Waiting;
        if (name.starts_with("running-"))
            return Token::Running;
    }
    return failure && failure != std::errc::no_such_file_or_directory ? Token::Unreadable
                                                                      : Token::Gone;
}

bool SlurmSubmission::passToken(const std::string& from, const std::string& to) const
{
    token(); // opening a folder makes NFS drop what it has cached of it
    return rename((folder() / from).c_str(), (folder() / to).c_str()) == 0;
}

bool SlurmSubmission::takeToken(const std::string& name) const
{
    token();
    return unlink((folder() / name).c_str()) == 0;
}

void SlurmSubmission::revokeToken() const
{
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder(), missing)) {
        if (const std::string name = entry.path().filename();
            name == held || name == waiting || name.starts_with("running-"))
            takeToken(name);
    }
}

SlurmStatus SlurmSubmission::status() const
{
    try {
        const Json fields = readJsonIfWhole(folder() / "status.json");
        return {fields.at("job"), storedMessage(fields, "reason"), fields.at("starts")};
    } catch (const Json::exception&) {
        return {};
    }
}

SlurmStarts SlurmSubmission::starts() const
{
    try {
        const Json fields = readJsonIfWhole(folder() / "starts.json");
        return {fields.at("job"), fields.at("count"), fields.at("output_offset"),
                fields.at("furthest_step"), fields.at("fruitless")};
    } catch (const Json::exception&) {
        return {};
    }
}

std::int64_t SlurmSubmission::job() const
{
    const std::int64_t started = starts().job;
    return started != 0 ? started : status().job;
}

void SlurmSubmission::write(const SlurmStatus& status) const
{
    Json fields{{"version", slurmFilesVersion}, {"job", status.job}, {"starts", status.starts}};
    storeMessage(fields, "reason", status.reason);
    writeJsonFile(folder() / "status.json", fields);
    announceChange();
}

void SlurmSubmission::write(const SlurmStarts& starts) const
{
    writeJsonFile(folder() / "starts.json", {{"version", slurmFilesVersion},
                                             {"job", starts.job},
                                             {"count", starts.count},
                                             {"output_offset", starts.outputOffset},
                                             {"furthest_step", starts.furthestStep},
                                             {"fruitless", starts.fruitless}});
}

Message SlurmSubmission::obstacle(RunState recorded) const
{
    const SlurmStatus heard = status();
    const SlurmStarts started = starts();
    const Message reason = heard.starts == started.count ? heard.reason : Message();
    if (reason.empty() && recorded != RunState::Queued)
        return {};
    const std::int64_t id = started.job != 0 ? started.job : heard.job;
    if (id != 0)
        return reason.empty() ? msg("Waiting as Slurm job %1", id)
                              : msg("Waiting as Slurm job %1: %2", id, reason);
    if (pathExists(m_run.workspace() / "queue" / "paused"))
        return msg("Waiting, because the queue is paused");
    return reason.empty() ? msg("Waiting to be submitted to Slurm")
                          : msg("Waiting to be submitted to Slurm: %1", reason);
}

std::string SlurmSubmission::recentOutput() const
{
    constexpr std::uint64_t most = 1 << 16;
    try {
        const File file = File::openToRead(outputFile());
        const std::uint64_t size = file.size();
        return file.readFrom(std::clamp(starts().outputOffset, size - std::min(size, most), size));
    } catch (const Error&) {
        return {};
    }
}

void SlurmSubmission::recordEnd(RunState state, const Message& cause) const
{
    forgetEnvironment(m_run);
    m_run.recordEnd(state, cause);
}

void SlurmSubmission::dropTicket() const
{
    std::error_code ignored;
    std::filesystem::remove(ticketFile(), ignored);
}

void SlurmSubmission::announceChange() const
{
    utimensat(AT_FDCWD, m_run.path().c_str(), nullptr, 0);
}

bool isWithSlurm(const RunFolder& run)
{
    try {
        if (!pathExists(run.path() / ".slurm"))
            return false;
        const RunRecord record = run.record();
        const auto submission = SlurmSubmission::of(run, record);
        return isActive(record.state) && submission && pathExists(submission->ticketFile());
    } catch (const Error&) {
        return false; // such a run shows as failed, with the damaged file's name
    }
}

} // namespace lathe
