#include "workspace/ssh/ssh_connection.h"

#include "workspace/api/upload_plan.h"
#include "workspace/remote/methods.h"
#include "workspace/remote/receipts.h"

namespace lathe {
namespace {

constexpr double secondsForFirstLogin = 25;
constexpr double mostSecondsBetweenLogins = 5;
constexpr int mostSendings = 20;

Message unanswered(const std::string& host, bool mayHaveHappened)
{
    return sentences(
        {msg("The connection to %1 was lost before it answered. Its runs go on.", host),
         mayHaveHappened ? msg("Look whether this request took effect before you repeat it.")
                         : Message()});
}

} // namespace

SshConnection::SshConnection(WorkspaceAddress address, Path programs, ConnectOptions options,
                             const Progress& progress)
    : m_address(std::move(address)), m_programs(std::move(programs)), m_options(std::move(options)),
      m_session(std::make_unique<SshSession>(m_address, m_programs, m_options,
                                             SshSession::Attempt{secondsForFirstLogin}, progress))
{
    m_location = m_session->location();
    m_secondsToLogIn =
        std::max<double>(PacketStream::secondsOfSilence, 3 * m_session->loginSeconds());
    m_status.lastContact = wallTime();
    m_thread = std::thread(&SshConnection::run, this);
}

SshConnection::~SshConnection()
{
    stopThread();
}

LinkStatus SshConnection::status() const
{
    const std::lock_guard lock(m_mutex);
    return m_status;
}

void SshConnection::retry()
{
    const std::lock_guard lock(m_mutex);
    m_retryNow = m_status.state != LinkStatus::State::Connected;
    m_changed.notify_all();
}

void SshConnection::close()
{
    stopThread();
}

void SshConnection::stopThread()
{
    {
        const std::lock_guard lock(m_mutex);
        m_isClosed = true;
        m_changed.notify_all();
        if (m_session)
            m_session->stream().send(framesOf({})); // which wakes the thread
    }
    std::call_once(m_joined, [this] { m_thread.join(); });
}

std::string SshConnection::call(const std::string& request, const Progress& progress)
{
    progress.throwIfStopped();
    Call call{.happensOnce = mustHappenOnce(request), .made = wallTime()};
    std::unique_lock lock(m_mutex);
    const std::uint32_t number = ++m_lastCall;
    lock.unlock();
    const std::string token = call.happensOnce ? randomToken() : "";
    call.frames = framesOf({Packet::Kind::Request, number, encoded(std::tie(token, request))});

    lock.lock();
    m_calls[number] = &call;
    send(call);
    lock.unlock();
    const std::shared_ptr<void> forget(nullptr, [&](void*) {
        const std::lock_guard ending(m_mutex);
        m_calls.erase(number);
    });
    return await(number, call, progress);
}

std::string SshConnection::await(std::uint32_t number, Call& call, const Progress& progress)
{
    for (bool isStopped = false;; isStopped = progress.stopRequested && progress.stopRequested()) {
        std::unique_lock lock(m_mutex);
        if (!call.reply && isStopped)
            cancel(number, call);
        if (!call.reply)
            giveUpIfHopeless(call);
        if (!call.reply && !call.update)
            m_changed.wait_for(lock, std::chrono::milliseconds(50));
        const auto update = std::exchange(call.update, std::nullopt);
        std::optional<std::string> reply = std::exchange(call.reply, std::nullopt);
        lock.unlock();
        if (update && progress.onUpdate)
            progress.onUpdate(*update);
        if (reply)
            return std::move(*reply);
    }
}

void SshConnection::send(Call& call)
{
    if (!m_session || call.reply || call.isCancelled)
        return;
    // A request that ends the server, as by using up its memory, would do so for ever.
    if (++call.sendings > mostSendings || wallTime() - call.made > Receipts::secondsKept / 2)
        call.reply = CallFailure{.message = unanswered(m_address.host, call.happensOnce)}.asReply();
    else
        m_session->stream().send(call.frames);
}

void SshConnection::cancel(std::uint32_t number, Call& call)
{
    if (m_session && !call.isCancelled)
        m_session->stream().send(framesOf({Packet::Kind::Cancel, number}));
    call.isCancelled = true;
    // Only the server knows whether a request that it has was cancelled in time.
    if (!call.happensOnce || call.sendings == 0)
        throw Cancelled();
    if (!m_session)
        call.reply = CallFailure{.message = unanswered(m_address.host, true)}.asReply();
}

void SshConnection::giveUpIfHopeless(const Call& call) const
{
    if (m_isClosed)
        throw Cancelled();
    if (!m_session && m_options.givesUp && m_options.givesUp(m_status, m_sinceLost.seconds()))
        throw Error(sentences(
            {unanswered(m_address.host, call.happensOnce && call.sendings > 0), m_status.cause}));
}

void SshConnection::setStatus(LinkStatus::State state, const Message& cause)
{
    std::unique_lock lock(m_mutex);
    m_status.state = state;
    m_status.cause = cause;
    const LinkStatus status = m_status;
    m_changed.notify_all();
    lock.unlock();
    if (m_options.onStatus && !m_isClosed)
        m_options.onStatus(status);
}

void SshConnection::run()
{
    while (!m_isClosed) {
        const Message cause = exchangeWhileConnected();
        std::unique_ptr<SshSession> lost;
        {
            const std::lock_guard lock(m_mutex);
            lost = std::move(m_session);
            m_sinceLost.restart();
            for (const auto& [number, call] : m_calls) {
                if (call->isCancelled && !call->reply)
                    call->reply =
                        CallFailure{.message = unanswered(m_address.host, true)}.asReply();
            }
        }
        if (m_isClosed)
            lost->hangUp();
        lost.reset();
        setStatus(LinkStatus::State::Reconnecting, cause);
        reconnect();
    }
}

Message SshConnection::exchangeWhileConnected()
{
    try {
        while (!m_isClosed) {
            std::vector<Packet> packets = m_session->stream().exchange(500);
            const std::lock_guard lock(m_mutex);
            m_status.lastContact = packets.empty() ? m_status.lastContact : wallTime();
            for (Packet& packet : packets) {
                const auto found = m_calls.find(packet.call);
                if (found != m_calls.end() && packet.kind == Packet::Kind::Reply)
                    found->second->reply = std::move(packet.bytes);
                else if (found != m_calls.end() && packet.kind == Packet::Kind::Progress)
                    found->second->update = decoded<ProgressUpdate>(packet.bytes);
                m_changed.notify_all();
            }
        }
        return {};
    } catch (const std::exception& error) {
        return messageOf(error);
    }
}

void SshConnection::reconnect()
{
    using enum LinkStatus::State;
    auto sharing = SshProcess::Sharing::AsConfigured;
    // The first pause keeps a server that ends at once from being started in a tight loop.
    for (double pause = 0.1;; pause = std::min(2 * pause + 0.2, mostSecondsBetweenLogins)) {
        std::unique_lock lock(m_mutex);
        const auto isWoken = [&] { return m_isClosed || std::exchange(m_retryNow, false); };
        if (m_status.state == Refused)
            m_changed.wait(lock, isWoken);
        else
            m_changed.wait_for(lock, std::chrono::duration<double>(pause), isWoken);
        const LinkStatus before = m_status;
        lock.unlock();
        if (m_isClosed)
            return;
        if (before.state == Refused)
            setStatus(Reconnecting, before.cause);
        try {
            auto session = std::make_unique<SshSession>(
                m_address, m_programs, m_options, SshSession::Attempt{m_secondsToLogIn, sharing},
                Progress{{}, [&] { return m_isClosed.load(); }});
            lock.lock();
            m_session = std::move(session);
            m_status.lastContact = wallTime();
            for (const auto& [number, call] : m_calls)
                send(*call);
            lock.unlock();
            return setStatus(Connected, {});
        } catch (const LoginFailure& failure) {
            setStatus(failure.needsUser() ? Refused : Reconnecting, failure.message());
            // A shared connection may be as dead as ours was, so every other attempt goes around
            // it.
            const bool goesAround = !failure.needsUser() && sharing != SshProcess::Sharing::Off;
            sharing = goesAround ? SshProcess::Sharing::Off : SshProcess::Sharing::AsConfigured;
        } catch (const std::exception& error) {
            setStatus(Reconnecting, messageOf(error)); // the login itself has worked
        }
    }
}

} // namespace lathe
