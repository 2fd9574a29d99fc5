#include "scheduler/queue_ticket.h"
#include "base/clock.h"
#include "base/strings.h"
#include "runs/stored_messages.h"
#include "system/process_limits.h"
#include <unistd.h>

namespace lathe {
namespace {

constexpr int ticketVersion = 1;

Path environmentFileOf(const RunFolder& run)
{
    return run.path() / ".environment";
}

} // namespace

QueueTicket QueueTicket::issue(const RunFolder& run)
{
    return {run, wallTime(), hostName(), getuid(), lathe::usableCores()};
}

Path QueueTicket::fileOf(const RunFolder& run)
{
    return run.workspace() / "queue" / (run.id() + ".json");
}

QueueTicket QueueTicket::read(const RunFolder& run)
{
    const Json file = readJsonFile(fileOf(run));
    requireVersion(file, ticketVersion, fileOf(run));
    try {
        QueueTicket ticket{run};
        file.at("place").get_to(ticket.place);
        file.at("host").get_to(ticket.host);
        file.at("user").get_to(ticket.user);
        file.at("usable_cores").get_to(ticket.usableCores);
        file.at("external").get_to(ticket.isExternal);
        file.at("cores").get_to(ticket.claim.needs.cores);
        file.at("gpus").get_to(ticket.claim.needs.gpus);
        file.at("among").get_to(ticket.claim.needs.among);
        file.at("gpu_bytes").get_to(ticket.claim.needs.gpuBytes);
        file.at("taken").get_to(ticket.claim.gpus);
        ticket.claim.obstacle = storedMessage(file, "obstacle");
        return ticket;
    } catch (const Json::exception& error) {
        throw damagedValue(fileOf(run), error);
    }
}

void QueueTicket::write() const
{
    Json fields{{"version", ticketVersion},
                {"place", place},
                {"host", host},
                {"user", user},
                {"usable_cores", usableCores},
                {"external", isExternal},
                {"cores", claim.needs.cores},
                {"gpus", claim.needs.gpus},
                {"among", claim.needs.among},
                {"gpu_bytes", claim.needs.gpuBytes},
                {"taken", claim.gpus}};
    storeMessage(fields, "obstacle", claim.obstacle);
    writeJsonFile(fileOf(run), fields);
}

bool QueueTicket::isOurs() const
{
    return !isExternal && host == hostName() && user == getuid();
}

bool hasTicket(const RunFolder& run)
{
    return pathExists(QueueTicket::fileOf(run));
}

Message damageToTicket(const RunFolder& run)
{
    try {
        QueueTicket::read(run);
        return {};
    } catch (const InputError& error) {
        return hasTicket(run) ? error.message() : Message();
    }
}

void keepEnvironment(const RunFolder& run)
{
    std::string entries;
    Environment environment = currentEnvironment();
    environment[limitsVariable] = describeLimits();
    for (const auto& [name, value] : environment)
        entries.append(name).append("=").append(value).push_back('\0');
    File file = File::createPrivate(environmentFileOf(run));
    file.write(entries);
    file.sync();
}

Environment keptEnvironment(const RunFolder& run)
{
    return environmentFrom(splitAt(readFile(environmentFileOf(run)), '\0'));
}

void forgetEnvironment(const RunFolder& run)
{
    std::error_code ignored;
    std::filesystem::remove(environmentFileOf(run), ignored);
}

} // namespace lathe
