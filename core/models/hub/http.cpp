#include "models/hub/http.h"

#include "base/files.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/version.h"

#include <curl/curl.h>

#include <chrono>
#include <ctime>
#include <memory>
#include <thread>

namespace lathe {
namespace {

/// The limit on the total wait over one request's retries. The hub's rate limits last five minutes.
constexpr double mostSecondsOfWaiting = 320;

/// What libcurl's callbacks share. Exceptions must not pass through libcurl.
struct Transfer {
    const HttpRequest& request;
    const Progress& progress;
    CURL* handle = nullptr;
    HttpResponse response;
    std::exception_ptr failure;
    bool skippedBody = false;
};

std::size_t takeHeader(char* data, std::size_t, std::size_t size, Transfer* transfer)
{
    const std::string_view line(data, size);
    if (line.starts_with("HTTP/")) // the length of a redirect is not that of the file
        transfer->response.headers.erase("content-length");
    if (const std::size_t colon = line.find(':'); colon != std::string_view::npos)
        transfer->response.headers[lowered(line.substr(0, colon))] =
            trimmed(line.substr(colon + 1));
    return size;
}

std::size_t takeBody(char* data, std::size_t, std::size_t size, Transfer* transfer)
{
    if (!transfer->request.onBody) {
        transfer->skippedBody = true;
        return 0;
    }
    long status = 0;
    curl_easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &status);
    try {
        if (status / 100 == 2)
            transfer->request.onBody({data, size}, status);
        return size;
    } catch (...) {
        transfer->failure = std::current_exception();
        return 0;
    }
}

int shouldAbort(Transfer* transfer, curl_off_t, curl_off_t, curl_off_t, curl_off_t)
{
    return transfer->progress.stopRequested && transfer->progress.stopRequested() ? 1 : 0;
}

void useSystemSettings(CURL* handle, const std::string& url)
{
    // The release archive bundles Debian's libcurl, which knows only Debian's certificate path.
    for (const char* file :
         {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        if (pathExists(file)) {
            curl_easy_setopt(handle, CURLOPT_CAINFO, file);
            break;
        }
    }
    for (const char* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"}) {
        if (const std::string file = environmentVariable(name); !file.empty())
            curl_easy_setopt(handle, CURLOPT_CAINFO, file.c_str());
    }
    if (const std::string folder = environmentVariable("SSL_CERT_DIR"); !folder.empty())
        curl_easy_setopt(handle, CURLOPT_CAPATH, folder.c_str());
    // libcurl reads every other proxy variable by itself.
    const std::string proxy = environmentVariable("HTTP_PROXY");
    if (url.starts_with("http:") && !proxy.empty() && environmentVariable("http_proxy").empty())
        curl_easy_setopt(handle, CURLOPT_PROXY, proxy.c_str());
}

void limitWaiting(CURL* handle, const HttpRequest& request)
{
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, request.isImpatient ? 4L : 15L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, request.isImpatient ? 10L : 120L);
    if (!request.isImpatient)
        return;
    curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L); // does not wait for a name server
    if (!request.onBody)
        curl_easy_setopt(handle, CURLOPT_TIMEOUT, 5L);
}

HttpResponse performOnce(const HttpRequest& request, const Progress& progress)
{
    const std::unique_ptr<CURL, void (*)(CURL*)> owner(curl_easy_init(), curl_easy_cleanup);
    CURL* handle = owner.get();
    if (handle == nullptr)
        throw Error(msg("libcurl cannot start."));
    const std::string authorization = "Authorization: Bearer " + request.bearerToken;
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
        request.bearerToken.empty() ? nullptr : curl_slist_append(nullptr, authorization.c_str()),
        curl_slist_free_all);
    Transfer transfer{request, progress, handle};
    char detail[CURL_ERROR_SIZE] = "";

    curl_easy_setopt(handle, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(handle, CURLOPT_USERAGENT, ("lathe/" + latheVersion()).c_str());
    curl_easy_setopt(handle, CURLOPT_NOBODY, request.onBody || request.avoidsHead ? 0L : 1L);
    if (request.offset > 0)
        curl_easy_setopt(handle, CURLOPT_RANGE, (std::to_string(request.offset) + "-").c_str());
    curl_easy_setopt(handle, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(handle, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    limitWaiting(handle, request);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, detail);
    curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, takeHeader);
    curl_easy_setopt(handle, CURLOPT_HEADERDATA, &transfer);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, takeBody);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, shouldAbort);
    curl_easy_setopt(handle, CURLOPT_XFERINFODATA, &transfer);
    curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    useSystemSettings(handle, request.url);

    const CURLcode code = curl_easy_perform(handle);
    if (transfer.failure)
        std::rethrow_exception(transfer.failure);
    progress.throwIfStopped();
    if (code != CURLE_OK && !transfer.skippedBody)
        throw NetworkError(msg("Cannot fetch %1: %2.", request.url,
                               detail[0] != '\0' ? detail : curl_easy_strerror(code)));
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &transfer.response.status);
    return transfer.response;
}

/// How long the server asks to wait: from Retry-After, in seconds or as a date, or from the hub's
/// `RateLimit: "api";r=0;t=55`.
std::optional<double> secondsAskedFor(const HttpResponse& response)
{
    const std::string after = response.header({"retry-after"});
    if (const auto seconds = parseInteger(after))
        return std::max(0.0, static_cast<double>(*seconds));
    if (const std::time_t date = curl_getdate(after.c_str(), nullptr); date >= 0)
        return std::max(0.0, std::difftime(date, std::time(nullptr)));
    constexpr std::string_view usedUp = ";r=0;t=";
    const std::string limit = replaced(response.header({"ratelimit"}), " ", "");
    if (const std::size_t at = limit.find(usedUp); at != std::string::npos) {
        if (const auto seconds = parseInteger(limit.substr(at + usedUp.size())))
            return std::max(0.0, static_cast<double>(*seconds) + 1);
    }
    return std::nullopt;
}

void waitToRetry(double seconds, const Progress& progress)
{
    using Clock = std::chrono::steady_clock;
    const auto end = Clock::now() + std::chrono::duration<double>(seconds);
    progress.report({msg("Waiting for a busy server")});
    while (Clock::now() < end) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        progress.throwIfStopped();
    }
}

} // namespace

std::string HttpResponse::header(std::initializer_list<const char*> names) const
{
    for (const char* name : names) {
        if (headers.contains(name))
            return headers.at(name);
    }
    return {};
}

HttpResponse performRequest(const HttpRequest& request, const Progress& progress)
{
    double waited = 0;
    for (int retry = 0;; ++retry) {
        HttpResponse response = performOnce(request, progress);
        if (!response.isTemporaryFailure() || retry >= request.retries || request.isImpatient)
            return response;
        const double seconds = secondsAskedFor(response).value_or(0.5 * (1 << retry));
        waited += seconds;
        if (waited > mostSecondsOfWaiting)
            return response;
        waitToRetry(seconds, progress);
    }
}

std::string escapeForUrl(std::string_view text)
{
    const std::unique_ptr<char, void (*)(void*)> escaped(
        curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free);
    return escaped.get();
}

} // namespace lathe
