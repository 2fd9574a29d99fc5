#pragma once

#include "base/progress.h"

#include <optional>

namespace lathe {

/// Something that ssh asks the user, or tells them, while it logs in.
struct SshPrompt {
    enum class Kind {
        Secret,  ///< a password, a passphrase or a code
        HostKey, ///< whether to trust a new host's key; the answer is "yes" or "no"
        Confirm, ///< any answer agrees
        Notice   ///< such as to touch a security key; it stays until its Progress is stopped
    };

    Kind kind = Kind::Secret;
    std::string text; ///< ssh's or the server's own words
};

struct LinkStatus {
    enum class State {
        Connected,
        Reconnecting, ///< calls wait, and go on when the link is back
        Refused       ///< calls wait too, but only ServerLink::retry() tries again
    };

    State state = State::Connected;
    double lastContact = 0; ///< seconds since 1970
    Message cause;          ///< why the last attempt to reconnect failed, and what to do
};

/// How a program that connects to a server deals with its user. The functions are called on other
/// threads, also at a reconnection, and never after ServerLink::close() has returned.
struct ConnectOptions {
    /// Blocks until the user answers, or gives nothing if they decline. It must return soon once
    /// the Progress is stopped. Left empty, ssh asks in the way that its own variables say.
    std::function<std::optional<std::string>(const SshPrompt&, const Progress&)> answerPrompt;
    std::function<void(const LinkStatus&)> onStatus;
    /// Asked while a call waits for a link that is down. If it says yes, the call fails.
    std::function<bool(const LinkStatus&, double secondsDown)> givesUp;
};

/// The ssh connection behind a workspace on a server. Threads may share it.
class ServerLink {
public:
    virtual ~ServerLink() = default;

    /// It never blocks.
    virtual LinkStatus status() const = 0;
    /// Tries to reconnect now.
    virtual void retry() = 0;
    /// Ends ssh. Calls that wait, and all later ones, throw Cancelled.
    virtual void close() = 0;
};

} // namespace lathe
