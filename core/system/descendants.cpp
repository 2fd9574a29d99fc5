#include "system/descendants.h"
#include "base/files.h"
#include "system/process_table.h"
#include <csignal>
#include <set>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace lathe {
namespace {

std::vector<pid_t> childrenOf(pid_t wanted)
{
    std::vector<pid_t> children;
    for (const ProcessEntry& process : listProcesses()) {
        if (process.parent == wanted)
            children.push_back(process.pid);
    }
    return children;
}

bool isShell(pid_t pid)
{
    std::error_code gone;
    const Path program =
        std::filesystem::read_symlink("/proc/" + std::to_string(pid) + "/exe", gone);
    return std::set<Path>{"sh", "bash", "dash", "ksh", "zsh"}.contains(program.filename());
}

} // namespace

Descendants::Descendants()
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void Descendants::askToEnd()
{
    askChildrenOf(getpid());
}

void Descendants::askChildrenOf(int parent)
{
    for (const pid_t child : childrenOf(parent)) {
        if (!m_asked.insert(child).second)
            continue;
        if (!isShell(child)) {
            kill(child, SIGTERM);
            continue;
        }
        // The shell is suspended while its children are signalled. It would otherwise go on to its
        // next line, or run a trap whose programs would be signalled too.
        kill(child, SIGSTOP);
        askChildrenOf(child);
        kill(child, SIGTERM);
        kill(child, SIGCONT);
    }
}

void Descendants::assumeAsked()
{
    const std::vector<ProcessEntry> processes = listProcesses();
    for (std::size_t known = m_asked.size() + 1;
         std::exchange(known, m_asked.size()) != m_asked.size();) {
        for (const ProcessEntry& process : processes) {
            if (process.parent == getpid() || m_asked.contains(process.parent))
                m_asked.insert(process.pid);
        }
    }
}

void Descendants::end(const std::function<bool()>& isPatient)
{
    for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
        if (ended > 0)
            continue;
        const bool patient = isPatient();
        if (patient)
            askToEnd();
        // Until a child is waited for, its pid cannot be reused.
        for (const pid_t child : patient ? std::vector<pid_t>() : childrenOf(getpid()))
            kill(child, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(patient ? 100 : 10));
    }
}

} // namespace lathe
