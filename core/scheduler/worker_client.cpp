#include "scheduler/worker_client.h"

#include "base/clock.h"
#include "base/strings.h"
#include "scheduler/libtorch_copy.h"

#include <sys/mman.h>
#include <unistd.h>

namespace lathe {
namespace {

constexpr double workerAnswerSeconds = 300;

std::string lastLineIn(const Descriptor& file)
{
    std::string tail(1000, '\0');
    const off_t start = std::max<off_t>(lseek(file.number(), 0, SEEK_END) - std::ssize(tail), 0);
    tail.resize(std::max<ssize_t>(pread(file.number(), tail.data(), tail.size(), start), 0));
    const std::string_view lines = trimmed(tail);
    return std::string(lines.substr(lines.rfind('\n') + 1));
}

} // namespace

Json WorkerClient::ask(const Json& request)
{
    const std::lock_guard lock(m_mutex);
    if (!m_process) {
        auto [ours, theirs] = makeChannel();
        m_errors = Descriptor(memfd_create("errors", MFD_CLOEXEC));
        m_process = std::make_unique<ChildProcess>(
            std::vector<std::string>{m_program, "serve"},
            std::map<int, int>{{STDIN_FILENO, theirs.number()},
                               {STDOUT_FILENO, theirs.number()},
                               {STDERR_FILENO, m_errors.number()}},
            LibTorchCopy(m_program.parent_path()).workerEnvironment());
        m_channel.emplace(std::move(ours));
    }
    m_channel->send(dumpJson(request, -1));
    std::optional<std::string> line;
    for (const Stopwatch waited;
         !line && !m_channel->isClosed() && waited.seconds() < workerAnswerSeconds;)
        line = m_channel->receive(1000);
    if (!line) {
        m_process.reset();
        if (const std::string said = lastLineIn(m_errors); !said.empty())
            throw Error(msg("%1 gave no answer. It said: %2", m_program, said));
        throw Error(msg("%1 gave no answer. Run it in a terminal to see why.", m_program));
    }
    Json answer = parseJson(*line, msg("The worker's answer"));
    if (answer.contains("error"))
        throw Error(messageFromJson(answer.at("error_message")));
    return answer;
}

} // namespace lathe
