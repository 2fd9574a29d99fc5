#include "workspace/remote/methods.h"

namespace lathe {

CallFailure CallFailure::ofCurrentException()
{
    try {
        throw;
    } catch (const InputError& error) {
        return {Kind::Input, error.message(), error.choices()};
    } catch (const Cancelled&) {
        return {Kind::Cancelled};
    } catch (const std::bad_alloc&) {
        return {Kind::OutOfMemory};
    } catch (const std::exception& error) {
        return {Kind::Error, messageOf(error)};
    }
}

std::optional<CallFailure> CallFailure::in(WireReader& reply)
{
    std::optional<CallFailure> failure;
    decode(reply, failure);
    return failure;
}

std::string CallFailure::asReply() const
{
    return encoded(std::optional(*this));
}

void CallFailure::throwAgain() const
{
    switch (kind) {
    case Kind::Input:
        throw InputError(message, {}, choices);
    case Kind::Cancelled:
        throw Cancelled();
    case Kind::OutOfMemory:
        throw std::bad_alloc();
    default:
        throw Error(message);
    }
}

} // namespace lathe
