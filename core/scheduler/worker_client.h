#pragma once

#include "base/json.h"
#include "system/process.h"

#include <memory>
#include <mutex>

namespace lathe {

/// Asks `lathe-worker serve`, which is started when it is first needed. Threads may share it.
class WorkerClient {
public:
    explicit WorkerClient(Path program) : m_program(std::move(program)) {}

    const Path& program() const { return m_program; }
    /// Sends one request and waits for its answer. Throws Error with the worker's own refusal, or
    /// when the worker does not answer.
    Json ask(const Json& request);

private:
    Path m_program;
    std::mutex m_mutex;
    std::unique_ptr<ChildProcess> m_process;
    std::optional<LineChannel> m_channel;
    Descriptor m_errors; ///< its standard error, where the loader says what is missing
};

} // namespace lathe
