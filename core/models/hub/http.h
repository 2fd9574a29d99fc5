#pragma once

#include "base/error.h"
#include "base/progress.h"

#include <functional>
#include <map>
#include <string>

namespace lathe {

/// A request got no complete response: no route, a refused connection, a bad certificate or a
/// broken transfer.
class NetworkError : public InputError {
public:
    using InputError::InputError;
};

inline constexpr int usualRetries = 5;

/// One request. It follows redirects, and honours the usual proxy and certificate variables.
struct HttpRequest {
    std::string url;
    std::string bearerToken; ///< not passed on to another host
    std::uint64_t offset = 0;
    /// Receives each chunk of a successful response's body. If it is unset, the request is a HEAD.
    std::function<void(std::string_view, long status)> onBody;
    bool avoidsHead = false; ///< send a GET and stop after the headers, instead of a HEAD
    /// How many times a temporary failure is retried, each after the wait that the server asks for.
    int retries = usualRetries;
    /// Gives up on a silent network within seconds, for a caller that has another way.
    bool isImpatient = false;
};

/// The final response's status, and each header's last value across redirects, by lower-case name.
struct HttpResponse {
    long status = 0;
    std::map<std::string, std::string> headers;

    /// Whether a retry may help: status 429, or any 5xx other than 501.
    bool isTemporaryFailure() const { return status == 429 || (status >= 500 && status != 501); }
    /// The value of the first of these headers that the response has, or "".
    std::string header(std::initializer_list<const char*> names) const;
};

/// Throws NetworkError if no complete response comes, and Cancelled on a stop, even between
/// retries.
HttpResponse performRequest(const HttpRequest& request, const Progress& progress);

std::string escapeForUrl(std::string_view text);

} // namespace lathe
