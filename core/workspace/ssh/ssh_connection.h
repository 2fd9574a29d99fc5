#pragma once

#include "workspace/ssh/ssh_session.h"

#include <condition_variable>
#include <thread>

namespace lathe {

/// Carries calls to a server over one session after another. A thread of its own reads and writes,
/// logs in again when the link fails, and then sends every unanswered request again.
class SshConnection : public ServerLink {
public:
    /// Blocks until the first session stands.
    SshConnection(WorkspaceAddress address, Path programs, ConnectOptions options,
                  const Progress& progress);
    ~SshConnection() override;
    SshConnection(const SshConnection&) = delete;
    SshConnection& operator=(const SshConnection&) = delete;

    const Path& location() const { return m_location; }
    /// A Transport.
    std::string call(const std::string& request, const Progress& progress);

    LinkStatus status() const override;
    void retry() override;
    void close() override;

private:
    struct Call {
        std::vector<std::string> frames;
        bool happensOnce = false;
        double made = 0; ///< seconds since 1970
        int sendings = 0;
        bool isCancelled = false;
        std::optional<ProgressUpdate> update;
        std::optional<std::string> reply;
    };

    // The caller of these three holds m_mutex.
    void send(Call& call);
    void cancel(std::uint32_t number, Call& call);
    void giveUpIfHopeless(const Call& call) const;

    std::string await(std::uint32_t number, Call& call, const Progress& progress);
    void run();
    /// Returns why the session has ended.
    Message exchangeWhileConnected();
    void reconnect();
    void setStatus(LinkStatus::State state, const Message& cause);
    void stopThread();

    WorkspaceAddress m_address;
    Path m_programs;
    ConnectOptions m_options;
    Path m_location;
    double m_secondsToLogIn = 0;

    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    std::unique_ptr<SshSession> m_session; ///< null while the link is down
    LinkStatus m_status;
    Stopwatch m_sinceLost;
    std::map<std::uint32_t, Call*> m_calls;
    std::uint32_t m_lastCall = 0;
    bool m_retryNow = false;
    std::atomic<bool> m_isClosed = false;
    std::once_flag m_joined;
    std::thread m_thread;
};

} // namespace lathe
