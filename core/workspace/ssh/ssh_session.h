#pragma once

#include "workspace/remote/packet_stream.h"
#include "workspace/ssh/server_link.h"
#include "workspace/ssh/ssh_process.h"

#include <memory>

namespace lathe {

/// A login that has failed, with the cause and the fix.
class LoginFailure : public InputError {
public:
    explicit LoginFailure(const SshProcess::Failure& failure)
        : InputError(failure.message), m_needsUser(failure.needsUser)
    {
    }

    bool needsUser() const { return m_needsUser; }

private:
    bool m_needsUser;
};

/// One ssh process with lathe serve at its other end.
class SshSession {
public:
    struct Attempt {
        double secondsToLogIn = 0; ///< without the time that the user takes to answer a prompt
        SshProcess::Sharing sharing = SshProcess::Sharing::AsConfigured;
    };

    /// Logs in, and starts the server. Throws LoginFailure, Cancelled, or the server's own refusal.
    SshSession(const WorkspaceAddress& address, const Path& programs, const ConnectOptions& options,
               Attempt attempt, const Progress& progress);

    void hangUp() { m_ssh->hangUp(); }
    PacketStream& stream() { return *m_stream; }
    const Path& location() const { return m_location; }
    /// How long ssh and the login shell took.
    double loginSeconds() const { return m_loginSeconds; }

private:
    void logIn(const WorkspaceAddress& address, const Path& programs, const ConnectOptions& options,
               Attempt attempt, const Progress& progress);
    void awaitHello(const std::string& host, const Progress& progress);

    std::optional<SshProcess> m_ssh;
    std::optional<PacketStream> m_stream;
    Path m_location;
    double m_loginSeconds = 0;
};

} // namespace lathe
