#pragma once

// The faults of the campaign. All the processes of a run share one tally of their operations on
// the files under a folder, so that a fault can strike any of them at any of those.
//
// MOMENTS_FOLDER   the folder, which has the workspace in "workspace"; its file "trace" gains the
//                  line "ROLE CALL PATH" for each operation, and "struck ..." when the fault lands
// MOMENTS_STRIKE   "ROLE COUNT WHEN EFFECT", at the COUNT-th operation of that role
//   ROLE    launcher, supervisor or worker
//   WHEN    before, during (half of a write is made), after, or the microseconds after it
//   EFFECT  full, or those to kill, joined by "+": launcher, supervisor, rank0, rank1, program

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <fstream>
#include <pthread.h>
#include <sstream>
#include <string>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <thread>
#include <unistd.h>

/// Counts this process's file operations and injects the due fault. Off without MOMENTS_FOLDER.
class Moments {
public:
    static Moments& here()
    {
        static auto* const moments = new Moments; // it must outlast the exit handlers
        return *moments;
    }

    /// Intercepts a write. `real` takes the number of bytes to write. The file already has disk
    /// space for `held` of them.
    template <typename Real>
    ssize_t write(const std::string& path, size_t count, Real real, long held = 0)
    {
        if (!watches(path))
            return real(count);
        const bool due = isDue("write", path);
        if (due && m_when == "during" && count > 1) {
            const ssize_t put = real(count / 2);
            strike();
            return put;
        }
        return operate(due, std::max(0L, static_cast<long>(count) - held),
                       [&] { return real(count); });
    }

    template <typename Real>
    int change(const std::string& call, const std::string& path, Real real)
    {
        if (!watches(path))
            return real();
        struct stat status {};
        const bool exists = stat(path.c_str(), &status) == 0;
        if (call == (exists ? "mkdir" : "remove"))
            return real(); // it changes nothing
        const long freed = call == "remove" ? status.st_size : 0;
        return operate(isDue(call, path), call == "mkdir" ? 4096 : -freed, real);
    }

private:
    static constexpr std::array parties{"launcher", "supervisor", "rank0", "rank1", "program"};

    /// State that the run's processes share through a mapped file, which starts as zeros.
    struct Tally {
        std::atomic<int> operations;
        std::atomic<bool> isFull;
        std::atomic<bool> hasRefused;
        std::atomic<long> room; ///< bytes that removals have freed since it filled
        std::array<std::atomic<pid_t>, parties.size()> pids;
    };

    static std::string variable(const char* name)
    {
        const char* value = std::getenv(name);
        return value == nullptr ? "" : value;
    }

    static std::string ofProcess(pid_t pid, const char* file)
    {
        std::ostringstream text;
        text << std::ifstream("/proc/" + std::to_string(pid) + "/" + file).rdbuf();
        return text.str();
    }

    static std::string partyOfThisProcess()
    {
        const std::string program = program_invocation_short_name;
        if (program == "lathe-worker")
            return variable("RANK") == "1" ? "rank1" : "rank0";
        if (program != "lathe")
            return "program";
        std::istringstream words(ofProcess(getpid(), "cmdline"));
        std::string command;
        std::getline(std::getline(words, command, '\0'), command, '\0');
        return command == "work"        ? "rank0"
               : command == "supervise" ? "supervisor"
               : command == "keep"      ? ""
                                        : "launcher";
    }

    Moments() : m_folder(variable("MOMENTS_FOLDER"))
    {
        if (m_folder.empty() || (m_party = partyOfThisProcess()).empty())
            return;
        const int file = open((m_folder + "/tally").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        if (file < 0 || ftruncate(file, sizeof(Tally)) != 0)
            std::abort();
        m_tally = static_cast<Tally*>(
            mmap(nullptr, sizeof(Tally), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
        close(file);
        m_role = m_party == "launcher" || m_party == "supervisor" ? m_party : "worker";
        std::istringstream(variable("MOMENTS_STRIKE")) >> m_dueRole >> m_count >> m_when >>
            m_effect;
        enrol();
        if (m_party == "supervisor") // the real supervisor is a fork of this process
            pthread_atfork(nullptr, nullptr, [] { here().enrol(); });
    }

    void enrol() const
    {
        m_tally->pids.at(std::ranges::find(parties, m_party) - parties.begin()) = getpid();
    }

    bool watches(const std::string& path) const
    {
        return m_tally != nullptr && path.starts_with(m_folder + "/workspace");
    }

    void note(const std::string& line) const
    {
        const int file =
            open((m_folder + "/trace").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
        syscall(SYS_write, file, (line + "\n").c_str(), line.size() + 1);
        close(file);
    }

    bool isDue(const std::string& call, const std::string& path) const
    {
        // progress.json is written on a timer, so counting it would make counts unrepeatable.
        if (path.find("progress.json") != std::string::npos)
            return false;
        note(m_role + " " + call + " " + path);
        return m_role == m_dueRole && ++m_tally->operations == m_count;
    }

    /// Runs one file operation, and the fault if `due`. `bytes` is the disk space that it takes, or
    /// frees if negative.
    template <typename Real>
    auto operate(bool due, long bytes, Real real) -> decltype(real())
    {
        const bool early = m_when == "before" || m_when == "during";
        if (due && early)
            strike();
        if (m_tally->isFull && (m_tally->room -= bytes) < 0 && bytes > 0) {
            m_tally->room += bytes;
            if (!m_tally->hasRefused.exchange(true))
                note("struck full");
            errno = ENOSPC;
            return -1;
        }
        const auto result = real();
        const int cause = errno;
        if (due && m_when == "after")
            strike();
        else if (due && !early)
            std::thread([this] {
                usleep(std::stoi(m_when));
                strike();
            }).detach();
        errno = cause;
        return result;
    }

    void strike() const
    {
        m_tally->isFull = m_effect == "full";
        bool killsItself = false;
        for (size_t i = 0; i < parties.size(); ++i) {
            const pid_t pid = m_tally->pids.at(i);
            // Skips a process that has ended, or whose pid was reused: neither has our variable.
            if (m_effect.find(parties.at(i)) == std::string::npos || pid == 0 ||
                ofProcess(pid, "environ").find("MOMENTS_FOLDER=" + m_folder + '\0') ==
                    std::string::npos)
                continue;
            note(std::string("struck ") + parties.at(i));
            if (pid == getpid())
                killsItself = true;
            else
                kill(pid, SIGKILL);
        }
        if (killsItself)
            kill(getpid(), SIGKILL);
    }

    std::string m_folder;
    std::string m_party;
    std::string m_role;
    Tally* m_tally = nullptr;
    std::string m_dueRole;
    int m_count = 0;
    std::string m_when;
    std::string m_effect;
};

/// Enrols each process at its start, so that a rank which writes nothing can be killed too.
[[gnu::constructor]] inline void enrolAtStart()
{
    Moments::here();
}
