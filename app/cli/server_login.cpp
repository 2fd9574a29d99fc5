#include "server_login.h"

#include "terminal.h"

#include "base/strings.h"
#include "system/process.h"

#include <fcntl.h>
#include <iostream>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace lathe::cli {
namespace {

Descriptor openTerminal()
{
    return Descriptor(open("/dev/tty", O_RDWR | O_CLOEXEC));
}

/// A line, or nothing if the user ends it with Ctrl-C or Ctrl-D.
std::optional<std::string> readAnswer(int terminal, const Progress& progress)
{
    for (pollfd watched{terminal, POLLIN, 0}; poll(&watched, 1, 50) <= 0;) {
        if (progress.stopRequested())
            return std::nullopt;
    }
    std::string line(4096, '\0');
    line.resize(
        static_cast<std::size_t>(std::max<ssize_t>(read(terminal, line.data(), line.size()), 0)));
    return line.ends_with('\n') ? std::optional(line.substr(0, line.size() - 1)) : std::nullopt;
}

/// ssh runs in a session of its own, so that Ctrl-C stops a run and not the link. It therefore has
/// no terminal to ask on.
std::optional<std::string> askOnTerminal(const SshPrompt& prompt, const Progress& progress)
{
    using enum SshPrompt::Kind;
    const Descriptor terminal = openTerminal();
    const auto say = [&](const std::string& text) {
        dprintf(terminal.number(), "%s", text.c_str());
    };
    const std::string text = "\r\x1b[K" + printableLines(prompt.text);
    termios before{};
    if (prompt.kind == Notice || tcgetattr(terminal.number(), &before) != 0) {
        say(text + "\n");
        return std::nullopt;
    }
    termios asking = before;
    asking.c_lflag &= ~static_cast<tcflag_t>(ISIG | (prompt.kind == Secret ? ECHO : 0));
    asking.c_cc[VEOL] = asking.c_cc[VINTR];
    tcsetattr(terminal.number(), TCSAFLUSH, &asking);
    say(text + (prompt.kind == Confirm ? " (yes/no) " : ""));
    std::optional<std::string> answer = readAnswer(terminal.number(), progress);
    tcsetattr(terminal.number(), TCSANOW, &before);
    say(prompt.kind == Secret || !answer ? "\n" : "");
    return prompt.kind == Confirm && answer != "yes" ? std::nullopt : answer;
}

} // namespace

std::shared_ptr<Workspace> logInFromTerminal(const WorkspaceAddress& address, Patience patience)
{
    using enum LinkStatus::State;
    ConnectOptions options;
    const std::string askpass = environmentVariable("SSH_ASKPASS_REQUIRE");
    if (askpass != "force" && askpass != "prefer" && openTerminal())
        options.answerPrompt = askOnTerminal;
    options.onStatus = [host = address.host, isUp = true](const LinkStatus& status) mutable {
        if (std::exchange(isUp, status.state == Connected) != (status.state == Connected))
            std::cerr << (isUp ? "Back in touch with " + host + ".\n"
                               : "Out of touch with " + host +
                                     ", where runs go on. Reconnecting.\n");
    };
    options.givesUp = [patience](const LinkStatus& status, double secondsDown) {
        return status.state == Refused || stopSignals() > 1 ||
               (stopSignals() > 0 && secondsDown > 15) ||
               (patience == Patience::Minute && secondsDown > 60);
    };
    return connectToServer(address, programsFolder(), options, ProgressLine().asProgress())
        .workspace;
}

} // namespace lathe::cli
