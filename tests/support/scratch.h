#pragma once

#include "base/error.h"
#include "base/files.h"

#include <string>
#include <string_view>

namespace lathe::test {

/// An empty folder that is removed with its contents when the test ends.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const Path& path() const { return m_path; }
    Path operator/(const Path& name) const { return m_path / name; }

    /// Writes a file, and the folders above it, and returns its path.
    Path write(const Path& name, std::string_view bytes) const;

private:
    Path m_path;
};

/// The message with which `action` refuses its input, or "" when it does not.
template <typename Action>
std::string refusal(Action&& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace lathe::test
