#pragma once

#include "base/clock.h"
#include "system/process.h"
#include "workspace/ssh/server_link.h"

#include <atomic>
#include <thread>

namespace lathe {

// ssh asks for a password by running the program that SSH_ASKPASS names. That is lathe itself,
// which passes the prompt to the process that started ssh, over a local socket that serves only its
// user.

/// Answers ssh's prompts, on a thread of its own, for as long as it exists.
class AskpassServer {
public:
    using Answerer = decltype(ConnectOptions::answerPrompt);

    explicit AskpassServer(Answerer answer);
    ~AskpassServer();
    AskpassServer(const AskpassServer&) = delete;
    AskpassServer& operator=(const AskpassServer&) = delete;

    /// Adds the variables that make ssh ask this object. `programs` is the folder with lathe.
    void addTo(Environment& environment, const Path& programs) const;
    bool isAsking() const { return m_isAsking; }
    bool wasDeclined() const { return m_wasDeclined; }

private:
    void answerOne(Descriptor helper);

    Answerer m_answer;
    Descriptor m_socket;
    std::string m_name;
    std::atomic<bool> m_isAsking = false;
    std::atomic<bool> m_wasDeclined = false;
    std::atomic<bool> m_isEnding = false;
    std::thread m_thread;
};

/// Whether ssh has started this process to ask for something.
bool isAskpassHelper();
/// Prints the user's answer to the prompt, and returns the exit status for ssh.
int runAskpassHelper(const std::string& prompt);

} // namespace lathe
