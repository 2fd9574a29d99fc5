#include "base/error.h"

#include <cerrno>
#include <cstring>

namespace lathe {
namespace {

/// The commonest causes are keys, so that the window can translate them.
Message describeErrno(int code)
{
    switch (code) {
    case ENOENT:
        return msg("No such file or directory");
    case EACCES:
        return msg("Permission denied");
    case ENOSPC:
        return msg("No space left on device");
    case EDQUOT:
        return msg("Disk quota exceeded");
    case EROFS:
        return msg("Read-only file system");
    case ENOTDIR:
        return msg("Not a directory");
    default:
        // Unlike strerror, this does not follow the locale that the window adopts.
        const char* cause = strerrordesc_np(code);
        return cause != nullptr ? verbatim(cause) : msg("unknown cause");
    }
}

} // namespace

Error::Error(Message message) : std::runtime_error(message.english()), m_message(std::move(message))
{
}

InputError::InputError(const Message& message, const std::string& key,
                       std::vector<std::string> choices)
    : Error(key.empty() ? message : message.pointingAt(key)), m_choices(std::move(choices))
{
}

Cancelled::Cancelled() : Error(msg("Cancelled.")) {}

Message messageOf(const std::exception& error)
{
    const auto* own = dynamic_cast<const Error*>(&error);
    return own != nullptr ? own->message() : verbatim(error.what());
}

Message causeSentence(const std::exception& error)
{
    if (dynamic_cast<const FormatFault*>(&error) != nullptr)
        return msg("%1.", messageOf(error));
    if (const auto* own = dynamic_cast<const Error*>(&error))
        return own->message();
    const std::string_view words = error.what();
    return words.ends_with('.') ? verbatim(words) : msg("%1.", words);
}

Error systemError(const char* action, const MessageArgument& subject)
{
    const int code = errno;
    const Message failure =
        messageFrom(action + std::string(" %1: %2."), {subject, describeErrno(code)});
    const std::string_view verb = action;
    if ((code == EACCES || code == EROFS) && (verb == "Cannot create" || verb == "Cannot write"))
        return Error(sentences({failure, msg("Choose a folder that this user may write to.")}));
    if (code != ENOSPC && code != EDQUOT)
        return Error(failure);
    return Error(sentences({failure, msg("The disk is full: free some room and try again.")}));
}

} // namespace lathe
