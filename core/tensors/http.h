#pragma once

#include "base/error.h"
#include "base/progress.h"

#include <functional>
#include <map>
#include <string>

namespace lathe {

/// No whole answer came: no route, a refused connection, a bad certificate, a broken transfer.
class NetworkError : public InputError {
public:
    using InputError::InputError;
};

/// One request. It follows redirects, and honours the usual proxy and certificate variables.
struct HttpRequest {
    std::string url;
    std::string bearerToken; ///< not passed on to another host
    std::uint64_t offset = 0;
    /// Takes the body of a successful answer, with its status. Without it the request is a HEAD.
    std::function<void(std::string_view, long status)> onBody;
};

/// The last answer's status, and each header's last value along the redirects, in lower case.
struct HttpResponse {
    long status = 0;
    std::map<std::string, std::string> headers;

    /// The first of these headers that is there, or "".
    std::string header(std::initializer_list<const char*> names) const;
};

HttpResponse performRequest(const HttpRequest& request, const Progress& progress);

std::string escapeForUrl(std::string_view text);

} // namespace lathe
