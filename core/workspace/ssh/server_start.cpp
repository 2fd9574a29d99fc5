#include "workspace/ssh/server_start.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/strings.h"
#include "base/version.h"
#include "workspace/ssh/server_bundle.h"

#include <array>
#include <cerrno>
#include <optional>
#include <poll.h>
#include <random>
#include <sys/socket.h>
#include <sys/utsname.h>

namespace lathe {
namespace {

constexpr std::string_view startScript =
#include "start_server.sh.inc"
    ;
constexpr double shellSilenceSeconds = 15;
constexpr std::size_t mostShellOutput = 1 << 20;

/// A line that start_server.sh has printed.
struct ShellAnswer {
    std::string word;
    std::string text;
};

/// The stream to the server's sh.
class RemoteShell {
public:
    RemoteShell(int stream, std::string host, const Progress& progress)
        : m_stream(stream), m_host(std::move(host)), m_progress(progress),
          m_mark("lathe-" + hashOf(std::to_string(std::random_device()())).substr(0, 12))
    {
    }

    /// Starts the script's own lines, which sets them apart from a banner.
    const std::string& mark() const { return m_mark; }

    /// Gives up, with false, when the stream ends or goes silent, or the script has an answer.
    bool send(std::string_view bytes)
    {
        m_silence.restart();
        while (!bytes.empty() && !m_answer && await(POLLIN | POLLOUT)) {
            const ssize_t sent =
                ::send(m_stream, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
            if (sent < 0 && errno != EAGAIN && errno != EINTR)
                return false;
            bytes.remove_prefix(sent < 0 ? 0 : static_cast<std::size_t>(sent));
        }
        return bytes.empty();
    }

    /// Nothing when the stream ends or goes silent.
    std::optional<ShellAnswer> nextAnswer()
    {
        while (!m_answer && await(POLLIN)) {
        }
        if (!m_answer && !m_hasLoggedIn && !m_lastOtherLine.empty())
            throw InputError(msg("The login on %1 gives no shell, and says: %2 Lathe needs an "
                                 "account that can run commands with ssh.",
                                 m_host, printable(m_lastOtherLine.substr(0, 300))));
        return std::exchange(m_answer, std::nullopt);
    }

private:
    /// Waits a moment for `events`, and reads what has come. False once the stream is of no use.
    bool await(short events)
    {
        m_progress.throwIfStopped();
        pollfd wanted{m_stream, events, 0};
        if (!m_hasEnded && poll(&wanted, 1, 50) > 0 && (wanted.revents & ~POLLOUT) != 0)
            readUpToLineEnd();
        if (m_hasLoggedIn && m_silence.seconds() > shellSilenceSeconds)
            m_hasEnded = true;
        return !m_hasEnded;
    }

    /// What follows the script's last line belongs to lathe serve, so it never reads ahead.
    void readUpToLineEnd()
    {
        std::array<char, 4096> buffer{};
        const ssize_t seen = recv(m_stream, buffer.data(), buffer.size(), MSG_PEEK | MSG_DONTWAIT);
        if (seen <= 0) {
            m_hasEnded = seen == 0 || (errno != EAGAIN && errno != EINTR);
            return;
        }
        const std::string_view waiting(buffer.data(), static_cast<std::size_t>(seen));
        const std::size_t count = std::min(waiting.find('\n'), waiting.size() - 1) + 1;
        m_hasEnded = recv(m_stream, buffer.data(), count, 0) != static_cast<ssize_t>(count);
        m_line.append(buffer.data(), count);
        m_silence.restart();
        m_bytesRead += count;
        if (m_bytesRead > mostShellOutput)
            throw InputError(msg("The login on %1 prints more than a megabyte. Keep the shell's "
                                 "start-up files quiet when the shell is not interactive.",
                                 m_host));
        if (m_line.ends_with('\n'))
            takeLine(trimmed(std::exchange(m_line, {})));
    }

    void takeLine(std::string_view line)
    {
        if (!line.starts_with(m_mark + " ")) {
            if (!line.empty())
                m_lastOtherLine = line;
            return;
        }
        line.remove_prefix(m_mark.size() + 1);
        const std::string_view word = line.substr(0, line.find(' '));
        m_answer = {std::string(word), std::string(trimmed(line.substr(word.size())))};
        m_hasLoggedIn = true;
    }

    int m_stream;
    std::string m_host;
    const Progress& m_progress;
    std::string m_mark;
    std::string m_line;
    std::string m_lastOtherLine;
    std::optional<ShellAnswer> m_answer;
    std::size_t m_bytesRead = 0;
    Stopwatch m_silence;
    bool m_hasLoggedIn = false;
    bool m_hasEnded = false;
};

/// As uname -sm prints it.
std::string ownSystem()
{
    utsname system{};
    uname(&system);
    return std::string(system.sysname) + " " + system.machine;
}

std::string startCommand(const std::string& mark, const ServerBundle& bundle,
                         const WorkspaceAddress& address)
{
    std::string command = "{\nset --";
    for (const auto& word : {mark, latheVersion(), bundle.id(), ownSystem(), bundle.manifest()})
        command += " " + shellWord(word);
    if (!address.folder.empty())
        command += " " + shellWord("--workspace=" + address.folder.string());
    return command + "\n" + std::string(startScript) + "}\n";
}

std::int64_t sizeOfParts(const std::vector<File>& parts)
{
    std::int64_t size = 0;
    for (const File& part : parts)
        size += static_cast<std::int64_t>(part.size());
    return size;
}

void sendParts(RemoteShell& shell, const std::vector<File>& parts, const std::string& host,
               const Progress& progress)
{
    ProgressUpdate update{msg("Installing Lathe on %1", host), 0, sizeOfParts(parts),
                          ProgressUpdate::Unit::Bytes};
    std::string block(1 << 18, '\0');
    for (const File& part : parts) {
        std::uint64_t offset = 0;
        while (const std::size_t got = part.readAt(offset, block.data(), block.size())) {
            if (!shell.send({block.data(), got}))
                return;
            offset += got;
            update.done += static_cast<std::int64_t>(got);
            progress.report(update);
        }
    }
}

Message howToInstallByHand()
{
    return msg("Build Lathe %1 with ./package on a system like the server's, and unpack its "
               ".tar.gz in ~/.lathe-server there, or put its lathe on the server's PATH.",
               latheVersion());
}

/// `cause` is what the server's dynamic loader said.
Message explainLoadFailure(const std::string& cause, const std::string& host)
{
    const auto missingVersion = [&](const char* prefix) {
        const std::size_t start = std::min(cause.find(prefix), cause.size());
        return printable(cause.substr(start, cause.find('\'', start) - start).substr(0, 30));
    };
    if (const std::string version = missingVersion("GLIBC_"); !version.empty())
        return sentences({msg("The glibc on %1 is older than this build of Lathe needs: it lacks "
                              "%2. The archive that is built on Debian 12 needs only glibc 2.34.",
                              host, version),
                          howToInstallByHand()});
    for (const std::string& version : {missingVersion("GLIBCXX_"), missingVersion("CXXABI_")}) {
        if (!version.empty())
            return msg("The libstdc++ on %1 is older than this build of Lathe needs: it lacks %2. "
                       "Put the folder of a newer one, such as a GCC module's, on LD_LIBRARY_PATH "
                       "in the start-up file that the server's shell reads for ssh commands.",
                       host, version);
    }
    return sentences({msg("Lathe needs glibc and libstdc++, and does not start on %1: %2.", host,
                          printable(cause.substr(0, 400))),
                      howToInstallByHand()});
}

Message explainWriteFailure(const std::string& cause, const std::string& host)
{
    const auto says = [&](const char* words) { return cause.find(words) != std::string::npos; };
    if (says("No space left") || says("uota exceeded"))
        return msg("Lathe needs about 200 MB in ~/.lathe-server on %1, but the disk or your quota "
                   "is full. Make room, or make that folder a link to another disk.",
                   host);
    return msg("Lathe cannot be installed in ~/.lathe-server on %1: %2. Make that folder writable, "
               "or make it a link to a folder that is.",
               host, printable(cause.substr(0, 400)));
}

Message explainStartFailure(const ShellAnswer& answer, const std::string& host)
{
    const std::string text = printable(answer.text.substr(0, 400));
    if (answer.word == "system" && !text.starts_with("Linux "))
        return msg("%1 runs %2, but Lathe runs only on Linux. Choose a Linux server.", host, text);
    if (answer.word == "system")
        return sentences({msg("%1 runs %2, but this Lathe is for %3.", host, text, ownSystem()),
                          howToInstallByHand()});
    if (answer.word == "load")
        return explainLoadFailure(answer.text, host);
    if (answer.word == "write")
        return explainWriteFailure(answer.text, host);
    if (answer.word == "noexec")
        return msg("Programs cannot run from ~/.lathe-server on %1, whose disk is mounted noexec. "
                   "Make that folder a link to a folder on another disk.",
                   host);
    if (answer.word == "tool")
        return msg("Lathe cannot be installed on %1, which has no %2. Install tar, gzip and "
                   "coreutils there, or add their folder to PATH.",
                   host, text);
    if (answer.word == "home")
        return msg("Your home folder on %1, %2, cannot be entered. Ask the server's administrator "
                   "to create it.",
                   host, inQuotes(answer.text));
    return msg("Lathe arrived damaged on %1, and was not installed: %2. Connect again.", host,
               text);
}

} // namespace

bool startServer(int stream, const WorkspaceAddress& address, const Path& programs,
                 const std::function<void()>& onLogin, const Progress& progress)
{
    const ServerBundle bundle(programs, progress);
    RemoteShell shell(stream, address.host, progress);
    shell.send(startCommand(shell.mark(), bundle, address));
    std::vector<File> parts;
    while (const auto answer = shell.nextAnswer()) {
        if (answer->word == "ready")
            return true;
        if (answer->word == "login") {
            onLogin();
        } else if (answer->word == "want") {
            parts = bundle.pack(splitAt(answer->text, ' '), progress);
            shell.send(std::to_string(sizeOfParts(parts)) + "\n");
        } else if (answer->word == "send") {
            sendParts(shell, std::exchange(parts, {}), address.host, progress);
        } else {
            if (answer->word == "damaged")
                ServerBundle::clearCache();
            throw InputError(explainStartFailure(*answer, address.host));
        }
    }
    return false;
}

} // namespace lathe
