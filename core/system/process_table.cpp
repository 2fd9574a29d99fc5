#include "system/process_table.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <array>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace lathe {
namespace {

Path procFolderOf(int pid)
{
    return "/proc/" + std::to_string(pid);
}

/// Parses /proc/PID/stat, "PID (NAME) STATE PARENT ...". The state is 0 if the process is gone.
std::pair<ProcessEntry, char> entryAndStateOf(int pid)
{
    const std::string line = readProcessFile(pid, "stat");
    const std::size_t open = line.find('(');
    const std::size_t close = line.rfind(')');
    if (close == std::string::npos || close + 4 >= line.size())
        return {};
    const auto parent = parseInteger(
        std::string_view(line).substr(close + 4, line.find(' ', close + 4) - close - 4));
    return {{pid, static_cast<int>(parent.value_or(0)), line.substr(open + 1, close - open - 1)},
            line[close + 2]};
}

} // namespace

std::vector<ProcessEntry> listProcesses()
{
    std::vector<ProcessEntry> processes;
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry("/proc", ignored);
         !ignored && entry != end(entry); entry.increment(ignored)) {
        const auto pid = parseInteger(entry->path().filename().native());
        if (!pid)
            continue;
        if (auto [process, state] = entryAndStateOf(static_cast<int>(*pid)); state != 0)
            processes.push_back(std::move(process));
    }
    return processes;
}

std::string readProcessFile(int pid, const std::string& file)
{
    const Descriptor opened(open((procFolderOf(pid) / file).c_str(), O_RDONLY | O_CLOEXEC));
    std::string text;
    std::array<char, 4096> block{};
    for (ssize_t got = 0; opened && (got = read(opened.number(), block.data(), block.size())) > 0;)
        text.append(block.data(), static_cast<std::size_t>(got));
    return text;
}

ProcessHandle::ProcessHandle(int pid)
    : m_pid(pid), m_folder(open(procFolderOf(pid).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC))
{
}

int ProcessHandle::parent() const
{
    const auto [entry, state] = entryAndStateOf(m_pid);
    return state != 'Z' && signal(0) ? entry.parent : 0;
}

std::vector<std::string> ProcessHandle::arguments() const
{
    return splitAt(readProcessFile(m_pid, "cmdline"), '\0');
}

bool ProcessHandle::holdsLock(const Path& file) const
{
    std::error_code gone;
    for (std::filesystem::directory_iterator entry(procFolderOf(m_pid) / "fd", gone);
         !gone && entry != end(entry); entry.increment(gone)) {
        std::error_code closed;
        if (std::filesystem::equivalent(entry->path(), file, closed) &&
            readProcessFile(m_pid, "fdinfo/" + entry->path().filename().string()).find("\nlock:") !=
                std::string::npos)
            return signal(0);
    }
    return false;
}

bool ProcessHandle::signal(int number) const
{
    return syscall(SYS_pidfd_send_signal, m_folder.number(), number, nullptr, 0) == 0;
}

} // namespace lathe
