#include "workspace/worker_client.h"

#include "base/clock.h"

#include <unistd.h>

namespace lathe {
namespace {

constexpr double workerAnswerSeconds = 300;

} // namespace

Json WorkerClient::ask(const Json& request)
{
    const std::lock_guard lock(m_mutex);
    if (!m_process) {
        auto [ours, theirs] = makeChannel();
        m_process = std::make_unique<ChildProcess>(
            std::vector<std::string>{m_program, "serve"},
            std::map<int, int>{{STDIN_FILENO, theirs.number()}, {STDOUT_FILENO, theirs.number()}});
        m_channel.emplace(std::move(ours));
    }
    m_channel->send(dumpJson(request, -1));
    std::optional<std::string> line;
    for (const Stopwatch waited;
         !line && !m_channel->isClosed() && waited.seconds() < workerAnswerSeconds;)
        line = m_channel->receive(1000);
    if (!line) {
        m_process.reset();
        throw Error(m_program.string() + " gave no answer. Run it in a terminal to see why.");
    }
    Json answer = parseJson(*line, "The worker's answer");
    if (answer.contains("error"))
        throw Error(answer["error"].get<std::string>());
    return answer;
}

} // namespace lathe
