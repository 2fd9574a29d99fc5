#pragma once

#include "system/process.h"
#include "workspace/api/workspace_address.h"

namespace lathe {

/// The user's ssh, running a shell on the server. It is killed with this object, unless it has hung
/// up.
class SshProcess {
public:
    /// Why ssh has ended.
    struct Failure {
        Message message;        ///< the cause and the fix
        bool needsUser = false; ///< trying again will not help, and may lock the account
    };

    /// Whether ssh may go through a connection that it shares with others (ControlMaster).
    enum class Sharing { AsConfigured, Off };

    SshProcess(WorkspaceAddress address, Sharing sharing, const Environment& environment);
    ~SshProcess();
    SshProcess(const SshProcess&) = delete;
    SshProcess& operator=(const SshProcess&) = delete;

    /// A socket to the shell's standard input and output.
    int stream() const { return m_stream.number(); }
    /// What ssh and the server have printed on standard error.
    std::string errorOutput() const;
    /// The last line of that, such as where to confirm a login.
    std::string lastWords() const;
    /// Call it once the stream has ended.
    Failure failure();
    /// Ends the stream and leaves ssh to end by itself, since the user's other sessions may be
    /// going through it.
    void hangUp();

private:
    void waitForEnd(double seconds) const;

    WorkspaceAddress m_address;
    Descriptor m_stream;
    Descriptor m_errors;
    std::optional<ChildProcess> m_child; ///< the shell that runs ssh
    bool m_hasHungUp = false;
};

} // namespace lathe
