#include "base/orphans.h"
#include "base/files.h"
#include "base/numbers.h"
#include <csignal>
#include <fstream>
#include <set>
#include <sstream>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace lathe {
namespace {

/// Until a child is waited for, its number cannot go to a stranger.
std::vector<pid_t> ownChildren()
{
    std::vector<pid_t> children;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        const auto pid = parseInteger(entry.path().filename().native());
        std::string line;
        if (!pid || !std::getline(std::ifstream(entry.path() / "stat"), line))
            continue;
        char state = 0;
        pid_t parent = 0;
        std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
        if (parent == getpid())
            children.push_back(static_cast<pid_t>(*pid));
    }
    return children;
}

} // namespace

void adoptOrphans()
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void endChildren(const std::function<bool()>& isPatient)
{
    std::set<pid_t> asked;
    for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
        if (ended > 0)
            continue;
        const bool patient = isPatient();
        for (const pid_t child : ownChildren()) {
            if (!patient || asked.insert(child).second)
                kill(child, patient ? SIGTERM : SIGKILL);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(patient ? 100 : 10));
    }
}

} // namespace lathe
