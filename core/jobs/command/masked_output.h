#pragma once

#include "base/files.h"
#include "base/secrets/known_secrets.h"

#include <thread>

namespace lathe {

/// A pipe that copies a program's output to a log and masks secrets before they reach the disk.
/// Destroy it once the writers have ended: that flushes what is left in the pipe.
class MaskedOutput {
public:
    MaskedOutput(KnownSecrets secrets, const Path& log);

    /// The write end of the pipe, for the program's stdout and stderr.
    int descriptor() const { return m_input.number(); }

private:
    void copy(const std::stop_token& stop);

    KnownSecrets m_secrets;
    File m_log;
    Descriptor m_input;
    Descriptor m_output;
    std::jthread m_copier;
};

} // namespace lathe
