#include "workspace/ssh/ssh_session.h"

#include "base/strings.h"
#include "base/version.h"
#include "workspace/remote/methods.h"
#include "workspace/ssh/askpass.h"
#include "workspace/ssh/server_start.h"

#include <cmath>

namespace lathe {
namespace {

/// Someone may have to find their phone or their security key.
constexpr double secondsForSecondFactor = 120;

} // namespace

SshSession::SshSession(const WorkspaceAddress& address, const Path& programs,
                       const ConnectOptions& options, Attempt attempt, const Progress& progress)
{
    logIn(address, programs, options, attempt, progress);
    m_stream.emplace(m_ssh->stream(), m_ssh->stream());
    awaitHello(address.host, progress);
}

void SshSession::logIn(const WorkspaceAddress& address, const Path& programs,
                       const ConnectOptions& options, Attempt attempt, const Progress& progress)
{
    double secondsToLogIn = attempt.secondsToLogIn;
    Environment environment = currentEnvironment();
    std::optional<AskpassServer> askpass;
    if (options.answerPrompt)
        askpass.emplace(options.answerPrompt).addTo(environment, programs);
    else if (environment.contains("SSH_ASKPASS"))
        secondsToLogIn = secondsForSecondFactor;
    m_ssh.emplace(address, attempt.sharing, environment);

    Stopwatch waited;
    bool hasLoggedIn = false;
    std::string shown = "\n";
    const auto watchLogin = [&] {
        if (hasLoggedIn)
            return progress.stopRequested && progress.stopRequested();
        if (askpass && askpass->wasDeclined())
            throw LoginFailure({msg("The login to %1 was cancelled.", address.host), true});
        if (askpass && askpass->isAsking()) {
            waited.restart();
            secondsToLogIn = secondsForSecondFactor;
        }
        // A server may print where to confirm the login.
        if (const std::string words = m_ssh->lastWords(); std::exchange(shown, words) != words) {
            secondsToLogIn = words.empty() ? secondsToLogIn : secondsForSecondFactor;
            progress.report({words.empty() ? msg("Logging in to %1", address.host)
                                           : msg("Logging in to %1: %2", address.host, words)});
        }
        if (waited.seconds() > secondsToLogIn)
            throw LoginFailure({msg("%1 did not answer within %2 seconds. Check its name and port, "
                                    "the network or the VPN, and that it is running.",
                                    address.host, std::llround(secondsToLogIn))});
        return progress.stopRequested && progress.stopRequested();
    };
    const auto onLogin = [&] {
        hasLoggedIn = true;
        m_loginSeconds = waited.seconds();
    };
    try {
        if (!startServer(m_ssh->stream(), address, programs, onLogin,
                         {progress.onUpdate, watchLogin}))
            throw LoginFailure(m_ssh->failure());
    } catch (const Error&) {
        m_ssh.reset(); // before the prompt ends, so that ssh cannot go on without an answer
        throw;
    }
}

void SshSession::awaitHello(const std::string& host, const Progress& progress)
{
    std::vector<Packet> packets;
    ServerHello hello;
    try {
        while ((packets = m_stream->exchange(50)).empty())
            progress.throwIfStopped();
        WireReader::require(packets.front().kind == Packet::Kind::Hello);
        hello = decoded<ServerHello>(packets.front().bytes);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        const std::string words = m_ssh->lastWords();
        throw LoginFailure({sentences({msg("Lathe did not start on %1.", host), error.message(),
                                       words.empty() ? Message() : msg("ssh said: %1", words)})});
    }
    if (hello.version != latheVersion())
        throw InputError(
            msg("%1 has Lathe %2, but this is Lathe %3. Install the same version there.", host,
                inQuotes(hello.version), latheVersion()));
    if (hello.failure)
        hello.failure->throwAgain();
    m_location = hello.location;
}

} // namespace lathe
