#pragma once

#include "base/message.h"

#include <stdexcept>

namespace lathe {

/// A failure whose message is a whole sentence for the user: what, where, and what to do. what()
/// is that message in English.
class Error : public std::runtime_error {
public:
    explicit Error(Message message);

    const Message& message() const { return m_message; }

private:
    Message m_message;
};

/// Input was refused and nothing was changed. With choices it is a question: the input can be read
/// in several ways, and the option key() says which.
class InputError : public Error {
public:
    /// Without a `key`, it blames the option that `message` points at, if any.
    explicit InputError(const Message& message, const std::string& key = {},
                        std::vector<std::string> choices = {});

    /// The job option to blame, such as "data.train", or "" when there is none.
    const std::string& key() const { return message().option(); }
    /// Values for key() as --set takes them, the likeliest first. Each one settles the question.
    const std::vector<std::string>& choices() const { return m_choices; }

    /// The same key and choices under another message.
    InputError reworded(const Message& message) const
    {
        return InputError(message, key(), m_choices);
    }

private:
    std::vector<std::string> m_choices;
};

/// A fault in a file's content, found by a parser that does not know the file's name. Its message
/// is a clause such as "its vocabulary is empty", which a caller catches and makes a sentence of.
class FormatFault : public InputError {
public:
    explicit FormatFault(const Message& clause) : InputError(clause) {}
};

/// Long work ended early because it was asked to.
class Cancelled : public Error {
public:
    Cancelled();
};

/// An Error's own message, or the words of a library's exception as they are.
Message messageOf(const std::exception& error);
/// messageOf(), with a full stop added to a FormatFault or to a library's words that lack one.
Message causeSentence(const std::exception& error);

/// "<action> <subject>: <what errno says>." `action` is a literal, such as "Cannot read", which is
/// collected as a key.
Error systemError(const char* action, const MessageArgument& subject);

/// Runs `action`, and blames the option `key` for a refusal that blames none yet.
template <typename Action>
decltype(auto) blaming(const std::string& key, Action&& action)
{
    try {
        return action();
    } catch (const InputError& error) {
        if (!error.key().empty())
            throw;
        throw InputError(error.message(), key);
    }
}

} // namespace lathe
