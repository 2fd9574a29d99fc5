#include "system/process.h"

#include "base/error.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lathe {
namespace {

constexpr int firstSpareDescriptor = 10;
std::atomic<int> stopSignalCount;

sigset_t stopSignalSet()
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGINT);
    return set;
}

/// A null-terminated array of C strings, for argv or envp.
std::vector<char*> pointersTo(const std::vector<std::string>& texts)
{
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t i = 0; i < texts.size(); ++i)
        pointers[i] = const_cast<char*>(texts[i].c_str());
    return pointers;
}

} // namespace

Environment currentEnvironment()
{
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry)
        entries.emplace_back(*entry);
    return environmentFrom(entries);
}

Environment environmentFrom(const std::vector<std::string>& entries)
{
    Environment environment;
    for (const std::string& entry : entries) {
        if (const std::size_t equals = entry.find('='); equals != std::string::npos)
            environment.try_emplace(entry.substr(0, equals), entry.substr(equals + 1));
    }
    return environment;
}

std::pair<Descriptor, Descriptor> makeChannel()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw systemError("Cannot open", msg("a channel to a worker"));
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool LineChannel::send(std::string_view line) const
{
    const std::string whole = std::string(line) + "\n";
    for (std::string_view rest = whole; !rest.empty();) {
        ssize_t put = ::send(m_end.number(), rest.data(), rest.size(), MSG_NOSIGNAL);
        if (put < 0 && errno == ENOTSOCK)
            put = write(m_end.number(), rest.data(), rest.size());
        if (put < 0 && errno != EINTR)
            return false;
        rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(put, 0)));
    }
    return true;
}

std::optional<std::string> LineChannel::receive(int milliseconds)
{
    std::size_t end = 0;
    while ((end = m_buffer.find('\n')) == std::string::npos) {
        pollfd watched{m_end.number(), POLLIN, 0};
        if (m_closed || poll(&watched, 1, milliseconds) <= 0)
            return std::nullopt;
        std::array<char, 4096> block{};
        const ssize_t got = read(m_end.number(), block.data(), block.size());
        m_closed = got == 0 || (got < 0 && errno != EINTR);
        m_buffer.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
    }
    std::string line = m_buffer.substr(0, end);
    m_buffer.erase(0, end + 1);
    return line;
}

ChildProcess::ChildProcess(const std::vector<std::string>& command,
                           const std::map<int, int>& descriptors, const Environment& environment)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // Duplicate each descriptor to a high number first, so that no dup2 overwrites a source.
    std::vector<Descriptor> copies;
    for (int number = 0; number < firstSpareDescriptor; ++number) {
        if (const auto ours = descriptors.find(number); ours != descriptors.end()) {
            copies.emplace_back(fcntl(ours->second, F_DUPFD_CLOEXEC, firstSpareDescriptor));
            posix_spawn_file_actions_adddup2(&actions, copies.back().number(), number);
        } else if (number <= STDERR_FILENO) {
            posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
        } else {
            posix_spawn_file_actions_addclose(&actions, number);
        }
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, firstSpareDescriptor);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals = stopSignalSet();
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGCHLD); // a child that ignored it could not wait for its own children
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    std::vector<std::string> entries;
    for (const auto& [name, value] : environment)
        entries.emplace_back(name).append("=").append(value);
    const int failure = posix_spawn(&m_pid, command[0].c_str(), &actions, &attributes,
                                    pointersTo(command).data(), pointersTo(entries).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        errno = failure;
        throw systemError("Cannot start", command[0]);
    }
}

ChildProcess::ChildProcess(const std::function<void()>& work, int log)
{
    const pid_t parent = getpid();
    if ((m_pid = fork()) < 0)
        throw systemError("Cannot start", msg("a process"));
    if (m_pid > 0)
        return;
    // The exit handlers that it inherits would wait for threads that it does not have.
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent ||
        dup2(log, STDERR_FILENO) < 0 || std::atexit([] { _exit(1); }) != 0)
        _exit(1);
    try {
        work();
    } catch (const std::exception& error) {
        dprintf(STDERR_FILENO, "%s\n", error.what());
        _exit(1);
    }
    _exit(0);
}

ChildProcess::~ChildProcess()
{
    signal(SIGKILL);
    wait();
}

void ChildProcess::signal(int number) const
{
    if (m_pid > 0)
        kill(m_pid, number);
}

void ChildProcess::signalGroup(int number) const
{
    if (m_pid > 0)
        kill(-m_pid, number);
}

bool ChildProcess::hasEnded() const
{
    siginfo_t ended{};
    return m_pid == 0 || waitid(P_PID, m_pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ended.si_pid != 0;
}

ChildProcess::Exit ChildProcess::wait()
{
    int status = 0;
    while (m_pid > 0 && waitpid(m_pid, &status, 0) < 0 && errno == EINTR) {
    }
    m_pid = 0;
    return WIFSIGNALED(status) ? Exit{0, WTERMSIG(status)} : Exit{WEXITSTATUS(status), 0};
}

void replaceProcess(const std::vector<std::string>& command)
{
    for (const int number : {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ})
        std::signal(number, SIG_DFL);
    if (stopSignals() > 0) // the inherited handler caught a stop signal after the fork
        raise(SIGTERM);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    closefrom(STDERR_FILENO + 1);
    execv(command[0].c_str(), pointersTo(command).data());
    throw systemError("Cannot start", command[0]);
}

bool forkIntoBackground()
{
    const pid_t child = fork();
    if (child < 0)
        throw systemError("Cannot start", msg("a process"));
    if (child > 0)
        return false;
    catchStopSignals();
    std::signal(SIGHUP, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN); // a write past RLIMIT_FSIZE then fails with an error
    return true;
}

void catchStopSignals()
{
    struct sigaction action {};
    action.sa_handler = [](int) { ++stopSignalCount; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGTERM, &action, nullptr);
    sigaction(SIGINT, &action, nullptr);
    const sigset_t signals = stopSignalSet();
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

int stopSignals()
{
    return stopSignalCount;
}

Path programsFolder()
{
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

Path siblingProgram(const std::string& name)
{
    return programsFolder() / name;
}

} // namespace lathe
