#include "workspace/remote/stream_server.h"

#include "base/version.h"
#include "workspace/remote/methods.h"
#include "workspace/remote/packet_stream.h"
#include "workspace/remote/receipts.h"
#include "workspace/remote/server.h"

#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

constexpr std::size_t mostCallsAtOnce = 256;
constexpr double secondsBetweenUpdates = 0.1;

class StreamServer {
public:
    StreamServer(int input, int output) : m_stream(input, output) {}

    void run(const std::function<std::shared_ptr<Workspace>()>& open)
    {
        ServerHello hello{latheVersion()};
        try {
            m_workspace = open();
            hello.location = m_workspace->location();
        } catch (const std::exception&) {
            hello.failure = CallFailure::ofCurrentException();
        }
        try {
            m_stream.send(framesOf({Packet::Kind::Hello, 0, encoded(hello)}));
            while (m_workspace || !m_stream.hasSentAll()) {
                for (const Packet& packet : m_stream.exchange(sendUpdates() ? 100 : 500))
                    take(packet);
            }
        } catch (const std::exception&) {
            // However the stream has failed, there is nobody left to tell.
        }
        finishCalls();
    }

private:
    struct Call {
        std::string token; ///< "" unless the request must happen once
        std::string request;
        std::atomic<bool> isCancelled = false;
        std::optional<ProgressUpdate> update; ///< the latest, until it is sent
        std::optional<Stopwatch> sinceUpdate;

        bool isUpdateDue() const
        {
            return !sinceUpdate || sinceUpdate->seconds() > secondsBetweenUpdates;
        }
    };

    void take(const Packet& packet)
    {
        const std::lock_guard lock(m_mutex);
        const auto found = m_calls.find(packet.call);
        if (packet.kind == Packet::Kind::Cancel && found != m_calls.end())
            found->second->isCancelled = true;
        if (packet.kind != Packet::Kind::Request || !m_workspace)
            return;
        WireReader::require(found == m_calls.end());
        if (m_calls.size() >= mostCallsAtOnce) {
            const CallFailure busy{
                .message =
                    msg("The server is still working on %1 earlier requests. Try again later.",
                        m_calls.size())};
            return m_stream.send(framesOf({Packet::Kind::Reply, packet.call, busy.asReply()}));
        }
        const auto call = std::make_shared<Call>();
        std::tie(call->token, call->request) =
            decoded<std::pair<std::string, std::string>>(packet.bytes);
        std::thread([this, call, number = packet.call] {
            std::vector<std::string> frames = replyTo(*call, number);
            const std::lock_guard ending(m_mutex);
            sendUpdate(number, *call);
            m_calls.erase(number);
            m_stream.send(std::move(frames));
        }).detach();
        m_calls[packet.call] = call;
    }

    /// The caller holds m_mutex.
    void sendUpdate(std::uint32_t number, Call& call)
    {
        if (!call.update)
            return;
        const std::string bytes = encoded(*std::exchange(call.update, std::nullopt));
        call.sinceUpdate.emplace();
        if (bytes.size() <= mostFrameBytes) // a longer one could arrive after the reply
            m_stream.send(framesOf({Packet::Kind::Progress, number, bytes}));
    }

    /// Sends the updates that were held back, and returns whether any call is being worked on.
    bool sendUpdates()
    {
        const std::lock_guard lock(m_mutex);
        for (const auto& [number, call] : m_calls) {
            if (call->isUpdateDue())
                sendUpdate(number, *call);
        }
        return !m_calls.empty();
    }

    std::vector<std::string> replyTo(Call& call, std::uint32_t number)
    {
        const auto onUpdate = [&](const ProgressUpdate& update) {
            const std::lock_guard lock(m_mutex);
            call.update = update;
            if (call.isUpdateDue())
                sendUpdate(number, call);
        };
        const Progress progress{onUpdate, [&] { return call.isCancelled.load(); }};
        const auto serve = [&] { return serveRequest(*m_workspace, call.request, progress); };
        try {
            return framesOf(
                {Packet::Kind::Reply, number,
                 call.token.empty() ? serve() : m_receipts.replyOnce(call.token, serve, progress)});
        } catch (const std::exception&) {
            return framesOf(
                {Packet::Kind::Reply, number, CallFailure::ofCurrentException().asReply()});
        }
    }

    /// A request with a token runs to its end or to where it can be cancelled, so that its receipt
    /// says which. The others get two seconds.
    void finishCalls()
    {
        for (const Stopwatch waited;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            const std::lock_guard lock(m_mutex);
            bool mustWait = false;
            for (const auto& [number, call] : m_calls) {
                call->isCancelled = true;
                mustWait = mustWait || !call->token.empty() || waited.seconds() < 2;
            }
            if (!mustWait)
                return;
        }
    }

    PacketStream m_stream;
    Receipts m_receipts{resolvePath("~/.lathe-server/receipts", "/")};
    std::shared_ptr<Workspace> m_workspace;
    std::mutex m_mutex;
    std::map<std::uint32_t, std::shared_ptr<Call>> m_calls;
};

} // namespace

void serveStandardStreams(const std::function<std::shared_ptr<Workspace>()>& open)
{
    // Unlike an ignored signal, a handler does not pass on to the runs that this process starts.
    for (const int number : {SIGPIPE, SIGHUP, SIGXFSZ})
        std::signal(number, [](int) {});
    // No library's stray line may get into the stream, and no child may keep it open.
    const Descriptor input(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 10));
    const Descriptor output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 10));
    const Descriptor nothing(::open("/dev/null", O_RDWR | O_CLOEXEC));
    dup2(nothing.number(), STDIN_FILENO);
    dup2(nothing.number(), STDOUT_FILENO);

    StreamServer server(input.number(), output.number());
    server.run(open);
    // Threads may still be reading for a client that has gone, so no destructor may run.
    _exit(0);
}

} // namespace lathe
