#include "workspace/ssh/ssh_process.h"

#include "base/clock.h"
#include "base/strings.h"
#include "workspace/ssh/server_start.h"

#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

constexpr off_t mostErrorBytes = 1 << 20;
constexpr int commandWasNotFound = 127;

std::vector<std::string> sshCommand(const WorkspaceAddress& address, SshProcess::Sharing sharing)
{
    // As with GIT_SSH_COMMAND, a shell reads LATHE_SSH, and gets all other words as arguments.
    const std::string given(trimmed(environmentVariable("LATHE_SSH")));
    std::vector<std::string> words{
        "/bin/sh", "-c", (given.empty() ? "ssh" : given) + R"( "$@"; exit)", "sh", "-T",
        "-a",      "-x"};
    // The user's configuration may ask for these, for the sake of their own logins.
    for (const char* option :
         {"ClearAllForwardings=yes", "Tunnel=no", "RemoteCommand=none", "PermitLocalCommand=no"})
        words.insert(words.end(), {"-o", option});
    // With this, an ssh whose parent was killed does not wait for ever on a dead link.
    words.insert(words.end(), {"-o", "ServerAliveInterval=15"});
    if (sharing == SshProcess::Sharing::Off)
        words.insert(words.end(), {"-S", "none"});
    if (address.port != 0)
        words.insert(words.end(), {"-p", std::to_string(address.port)});
    if (!address.user.empty())
        words.insert(words.end(), {"-l", address.user});
    words.insert(words.end(), {"--", address.host, remoteShellCommand});
    return words;
}

/// A SendEnv line in the user's configuration would pass it on.
Environment withoutHubToken(Environment environment)
{
    environment.erase("HF_TOKEN");
    environment.erase("HUGGING_FACE_HUB_TOKEN");
    return environment;
}

/// What follows "ssh" in a command that the user can try.
std::string loginWords(const WorkspaceAddress& address)
{
    return (address.port == 0 ? "" : "-p " + std::to_string(address.port) + " ") +
           shellWord((address.user.empty() ? "" : address.user + "@") + address.host);
}

/// The host as known_hosts has it. For an alias only ssh knows that, and says it.
std::string knownHostsName(const WorkspaceAddress& address, const std::string& output)
{
    constexpr std::string_view before = "Host key for ";
    const std::size_t at = output.rfind(before);
    if (at == std::string::npos)
        return address.host;
    const std::string rest = output.substr(at + before.size(), 300);
    return shellWord(printable(rest.substr(0, rest.find(' '))));
}

} // namespace

SshProcess::SshProcess(WorkspaceAddress address, Sharing sharing, const Environment& environment)
    : m_address(std::move(address)), m_errors(memfd_create("ssh", MFD_CLOEXEC | MFD_ALLOW_SEALING))
{
    // A file that cannot grow needs no reader, and no server can fill the memory through it.
    if (!m_errors || ftruncate(m_errors.number(), mostErrorBytes) != 0 ||
        fcntl(m_errors.number(), F_ADD_SEALS, F_SEAL_GROW) != 0)
        throw systemError("Cannot open", msg("a connection"));
    auto [ours, theirs] = makeChannel();
    m_stream = std::move(ours);
    m_child.emplace(sshCommand(m_address, sharing),
                    std::map<int, int>{{STDIN_FILENO, theirs.number()},
                                       {STDOUT_FILENO, theirs.number()},
                                       {STDERR_FILENO, m_errors.number()}},
                    withoutHubToken(environment));
}

SshProcess::~SshProcess()
{
    if (!m_hasHungUp)
        m_child->signalGroup(SIGKILL); // a ProxyCommand too
}

void SshProcess::waitForEnd(double seconds) const
{
    for (const Stopwatch waited; !m_child->hasEnded() && waited.seconds() < seconds;)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

void SshProcess::hangUp()
{
    m_hasHungUp = true;
    shutdown(stream(), SHUT_RDWR);
    waitForEnd(0.1);
}

std::string SshProcess::errorOutput() const
{
    std::string text(
        static_cast<std::size_t>(std::max<off_t>(lseek(m_errors.number(), 0, SEEK_CUR), 0)), '\0');
    text.resize(static_cast<std::size_t>(
        std::max<ssize_t>(pread(m_errors.number(), text.data(), text.size(), 0), 0)));
    return text;
}

std::string SshProcess::lastWords() const
{
    const std::string text(trimmed(errorOutput()));
    return printable(trimmed(text.substr(text.rfind('\n') + 1, 300)));
}

SshProcess::Failure SshProcess::failure()
{
    waitForEnd(1);
    const std::string output = errorOutput();
    const auto says = [&](std::string_view words) {
        return output.find(words) != std::string::npos;
    };
    const std::string& host = m_address.host;
    const std::string login = loginWords(m_address);
    const Message words = lastWords().empty() ? Message() : msg("ssh said: %1", lastWords());
    const auto because = [&](const Message& cause, bool needsUser) {
        return Failure{sentences({cause, words}), needsUser};
    };

    if (says("HOST IDENTIFICATION HAS CHANGED") || says("REVOKED HOST KEY"))
        return because(msg("The host key of %1 has changed, so it may be another machine. Ask its "
                           "administrator. "
                           "If the change is real, remove the old key with ssh-keygen -R %2.",
                           host, knownHostsName(m_address, output)),
                       true);
    if (says("Host key verification failed"))
        return because(msg("The host key of %1 is not known yet. Run ssh %2 in a terminal, check "
                           "the fingerprint, and accept it.",
                           host, login),
                       true);
    if (says("Permission denied (") || says("Too many authentication failures"))
        return because(msg("%1 refused the login. Check the user name, and that it has your key "
                           "(ssh-copy-id %2) or that the password is right.",
                           host, login),
                       true);
    if (says("Could not resolve hostname"))
        return because(msg("The host %1 is unknown. Check its name, the network or the VPN, and "
                           "~/.ssh/config.",
                           host),
                       false);
    if (says("connect to host"))
        return because(msg("%1 cannot be reached. Check its name and port, the network or the VPN, "
                           "and that it is running.",
                           host),
                       false);
    if (m_child->hasEnded() && m_child->wait().status == commandWasNotFound && says("not found"))
        return because(
            msg("ssh cannot be started. Install OpenSSH's client, or correct LATHE_SSH."), true);
    return because(msg("The connection to %1 was closed. See whether ssh %2 works in a terminal.",
                       host, login),
                   false);
}

} // namespace lathe
