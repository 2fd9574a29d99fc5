#include "workspace/ssh/askpass.h"

#include "base/json.h"
#include "workspace/api/upload_plan.h"

#include <csignal>
#include <iostream>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace lathe {
namespace {

constexpr const char* askpassVariable = "LATHE_ASKPASS_SOCKET";

/// An address in Linux's abstract namespace, which leaves no file behind.
sockaddr_un abstractAddress(const std::string& name)
{
    sockaddr_un address{.sun_family = AF_UNIX};
    name.copy(&address.sun_path[1], sizeof address.sun_path - 1);
    return address;
}

bool isOwnUser(const Descriptor& socket)
{
    ucred peer{};
    socklen_t size = sizeof peer;
    return getsockopt(socket.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           peer.uid == geteuid();
}

/// `hint` is ssh's SSH_ASKPASS_PROMPT.
SshPrompt promptOf(const std::string& hint, const std::string& text)
{
    using enum SshPrompt::Kind;
    const bool asksYesOrNo = text.find("(yes/no") != std::string::npos;
    return {hint == "none"      ? Notice
            : hint == "confirm" ? Confirm
            : asksYesOrNo       ? HostKey
                                : Secret,
            text};
}

} // namespace

AskpassServer::AskpassServer(Answerer answer)
    : m_answer(std::move(answer)), m_socket(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)),
      m_name("lathe-askpass-" + randomToken())
{
    const sockaddr_un address = abstractAddress(m_name);
    if (bind(m_socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
        listen(m_socket.number(), 4) != 0)
        throw systemError("Cannot open", msg("a connection"));
    m_thread = std::thread([this] {
        while (!m_isEnding) {
            if (Descriptor helper(accept4(m_socket.number(), nullptr, nullptr, SOCK_CLOEXEC));
                helper && isOwnUser(helper))
                answerOne(std::move(helper));
        }
    });
}

AskpassServer::~AskpassServer()
{
    m_isEnding = true;
    shutdown(m_socket.number(), SHUT_RDWR); // which ends accept4()
    m_thread.join();
}

void AskpassServer::addTo(Environment& environment, const Path& programs) const
{
    environment["SSH_ASKPASS"] = programs / "lathe";
    environment["SSH_ASKPASS_REQUIRE"] = "force";
    environment[askpassVariable] = m_name;
}

void AskpassServer::answerOne(Descriptor helper)
{
    const auto isOver = [this, number = helper.number()] {
        pollfd watched{number, POLLRDHUP, 0};
        return m_isEnding || poll(&watched, 1, 0) > 0;
    };
    LineChannel channel(std::move(helper));
    m_isAsking = true;
    try {
        const Json asked = parseJson(channel.receive(2000).value_or(""), verbatim("ssh"));
        const SshPrompt prompt = promptOf(asked.at(0), asked.at(1));
        const auto answer = m_answer(prompt, {{}, isOver});
        if (answer)
            channel.send(*answer);
        m_wasDeclined = !answer && prompt.kind != SshPrompt::Kind::Notice && !isOver();
    } catch (const std::exception&) {
        m_wasDeclined = true;
    }
    // ssh would try an empty password next, which counts as a failed login. It is killed first.
    while (m_wasDeclined && !isOver())
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    m_isAsking = false;
}

bool isAskpassHelper()
{
    return !environmentVariable(askpassVariable).empty();
}

int runAskpassHelper(const std::string& prompt)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr); // ssh ends a notice with SIGTERM
    Descriptor server(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_un address = abstractAddress(environmentVariable(askpassVariable));
    if (connect(server.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) !=
            0 ||
        !isOwnUser(server))
        return 1;
    LineChannel channel(std::move(server));
    channel.send(dumpJson(Json::array({environmentVariable("SSH_ASKPASS_PROMPT"), prompt}), -1));
    const auto answer = channel.receive(-1);
    if (answer)
        std::cout << *answer << std::endl;
    return answer ? 0 : 1;
}

} // namespace lathe
