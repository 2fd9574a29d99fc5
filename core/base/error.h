#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace lathe {

/// A failure whose message is a whole sentence for the user: what, where, and what to do.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Input was refused and nothing was changed.
class InputError : public Error {
public:
    explicit InputError(const std::string& message, std::string key = {})
        : Error(message), m_key(std::move(key))
    {
    }

    /// The job option to blame, such as "data.train", or "" when there is none.
    const std::string& key() const { return m_key; }

private:
    std::string m_key;
};

/// Long work ended early because it was asked to.
class Cancelled : public Error {
public:
    Cancelled() : Error("Cancelled.") {}
};

/// "<action> <subject>: <what errno says>."
Error systemError(std::string_view action, const std::string& subject);

/// Runs `action`, and blames the option `key` for a refusal that blames none yet.
template <typename Action>
decltype(auto) blaming(const std::string& key, Action&& action)
{
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError(error.what(), error.key().empty() ? key : error.key());
    }
}

} // namespace lathe
