#include "jobs/command/masked_output.h"

#include "base/error.h"

#include <array>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace lathe {

MaskedOutput::MaskedOutput(KnownSecrets secrets, const Path& log)
    : m_secrets(std::move(secrets)), m_log(File::openToAppend(log))
{
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw systemError("Cannot open", msg("a pipe for the program's output"));
    m_output = Descriptor(ends[0]);
    m_input = Descriptor(ends[1]);
    m_copier = std::jthread([this](const std::stop_token& stop) { copy(stop); });
}

void MaskedOutput::copy(const std::stop_token& stop)
{
    std::string pending;
    std::string block(1 << 16, '\0'); // as much as a pipe holds
    for (bool isLast = false; !isLast;) {
        isLast = stop.stop_requested();
        pollfd watched{m_output.number(), POLLIN, 0};
        if (poll(&watched, 1, isLast ? 0 : 50) > 0) {
            const ssize_t got = read(m_output.number(), block.data(), block.size());
            pending.append(block, 0, static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
        }
        try {
            m_log.write(isLast ? m_secrets.masked(pending) : m_secrets.takeMasked(pending));
        } catch (const Error&) {
            // On a full disk the output is lost. The pipe is still drained, or the program would
            // hang.
        }
    }
}

} // namespace lathe
