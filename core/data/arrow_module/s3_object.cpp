#include "aws_settings.h"
#include "base/numbers.h"
#include "readers.h"

#include <arrow/buffer.h>
#include <arrow/filesystem/s3fs.h>
#include <arrow/io/interfaces.h>
#include <arrow/util/io_util.h>

#include <cstdlib>

namespace lathe {
namespace {

/// S3 must be finalized before the statics that a request has made are destroyed, or the program
/// crashes on exit. So the atexit handler is registered after each request.
struct S3Shutdown {
    ~S3Shutdown()
    {
        std::atexit([] { std::ignore = arrow::fs::EnsureS3Finalized(); });
    }
};

/// Adds an empty region to a URI that has none, which selects the region of the user's AWS
/// settings. Otherwise Arrow would ask S3 for the bucket's region, bypassing any proxy.
std::string withRegion(const std::string& uri)
{
    const std::size_t query = uri.find('?');
    if (query == std::string::npos)
        return uri + "?region=";
    return uri.find("region=", query) == std::string::npos ? uri + "&region=" : uri;
}

std::string endpointOf(const arrow::fs::S3Options& options, const std::string& bucket)
{
    const std::string& endpoint = options.endpoint_override;
    if (endpoint.find("://") != std::string::npos)
        return endpoint;
    return options.scheme + "://" + (endpoint.empty() ? bucket + ".s3.amazonaws.com" : endpoint);
}

} // namespace

std::optional<std::string> readS3Object(const std::string& uri, std::size_t mostBytes)
{
    const auto require = [&](const arrow::Status& status) {
        if (!status.ok())
            throw InputError(msg("Cannot fetch %1: %2", uri, status.message()));
    };
    const auto valueOf = [&](auto result) {
        require(result.status());
        return std::move(result).ValueUnsafe();
    };
    const MetadataServiceOptIn metadataService;
    const S3Shutdown shutdown;
    require(arrow::fs::EnsureS3Initialized());
    std::string key;
    arrow::fs::S3Options options = valueOf(arrow::fs::S3Options::FromUri(withRegion(uri), &key));
    const std::string bucket = key.substr(0, key.find('/'));
    if (const std::string proxy = proxyFor(endpointOf(options, bucket)); !proxy.empty()) {
        const auto parsed = arrow::fs::S3ProxyOptions::FromUri(proxy);
        if (!parsed.ok()) // Arrow's message would show the proxy's password
            throw InputError(msg("Cannot fetch %1: the proxy's address is not a URL.", uri));
        options.proxy_options = *parsed;
    } else if (options.region.empty() && options.endpoint_override.empty()) {
        options.region = valueOf(arrow::fs::ResolveS3BucketRegion(bucket));
    }
    options.connect_timeout = 15;
    options.request_timeout = 30;
    options.retry_strategy = arrow::fs::S3RetryStrategy::GetAwsStandardRetryStrategy(2);
    const auto system = valueOf(arrow::fs::S3FileSystem::Make(options));
    auto opened = system->OpenInputFile(key);
    if (arrow::internal::ErrnoFromStatus(opened.status()) == ENOENT)
        return std::nullopt;
    const auto file = valueOf(std::move(opened));
    const std::int64_t size = valueOf(file->GetSize());
    if (static_cast<std::size_t>(size) > mostBytes)
        throw InputError(msg("%1 is larger than %2.", uri, formatBytes(mostBytes)));
    return valueOf(file->Read(size))->ToString();
}

} // namespace lathe
