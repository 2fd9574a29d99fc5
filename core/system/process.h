#pragma once

#include "base/files.h"

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace lathe {

/// Environment variables, by name.
using Environment = std::map<std::string, std::string>;

Environment currentEnvironment();
/// Parses entries such as "A=1".
Environment environmentFrom(const std::vector<std::string>& entries);

/// The two ends of a Unix socket pair, for a LineChannel.
std::pair<Descriptor, Descriptor> makeChannel();

/// Lines of text over one end of a channel.
class LineChannel {
public:
    explicit LineChannel(Descriptor end) : m_end(std::move(end)) {}

    /// Sends a line; false when the other end is gone. Threads may send short lines at once.
    bool send(std::string_view line) const;
    /// The next line; nothing when the time is up, a signal came, or the other end is gone.
    std::optional<std::string> receive(int milliseconds);
    bool isClosed() const { return m_closed; }

private:
    Descriptor m_end;
    std::string m_buffer;
    bool m_closed = false;
};

/// A child process, which is killed when this object is destroyed, unless it has been waited for.
class ChildProcess {
public:
    /// How the process ended.
    struct Exit {
        int status = 0;
        int signal = 0; ///< 0 unless a signal ended it
    };

    /// Starts `command` in a session of its own, so that no terminal's signals reach it.
    /// `descriptors` maps the child's descriptor numbers, below 10, to ours. It inherits no others,
    /// and its standard streams are /dev/null unless they are mapped. SIGTERM and SIGINT stay
    /// pending until it calls catchStopSignals().
    ChildProcess(const std::vector<std::string>& command, const std::map<int, int>& descriptors,
                 const Environment& environment = currentEnvironment());
    /// Forks a child that only runs `work`, with `log` as its standard error, and that dies with
    /// the calling thread. What `work` throws goes to the log, and the exit status is then 1.
    ChildProcess(const std::function<void()>& work, int log);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    void signal(int number) const;
    /// Signals a command and all that it has started in its process group.
    void signalGroup(int number) const;
    /// Whether wait() would return at once.
    bool hasEnded() const;
    Exit wait();

private:
    int m_pid = 0; ///< 0 once waited for, after which the pid may be reused
};

/// Executes `command` in place of a forked ChildProcess, with signals as a shell would leave them.
/// Its standard output and error go to the log, and it inherits no higher descriptor.
[[noreturn]] void replaceProcess(const std::vector<std::string>& command);

/// Forks, and returns true in the child, which ignores SIGHUP and has called catchStopSignals().
bool forkIntoBackground();

/// Makes SIGTERM and SIGINT increment stopSignals() instead of ending this process.
void catchStopSignals();
int stopSignals();

/// The folder of the running executable, which holds lathe and lathe-worker.
Path programsFolder();
/// The path of the program `name` in programsFolder().
Path siblingProgram(const std::string& name);

} // namespace lathe
