#include "base/numbers.h"
#include "readers.h"

#include <arrow/buffer.h>
#include <arrow/filesystem/s3fs.h>
#include <arrow/io/interfaces.h>
#include <arrow/util/io_util.h>

#include <cstdlib>

namespace lathe {
namespace {

/// S3 must be shut down before the statics that a request has made are destroyed, or the program
/// crashes as it ends. So the handler is registered behind each request.
struct S3Shutdown {
    ~S3Shutdown()
    {
        std::atexit([] { std::ignore = arrow::fs::EnsureS3Finalized(); });
    }
};

} // namespace

std::optional<std::string> readS3Object(const std::string& uri, std::size_t mostBytes)
{
    const auto require = [&](const arrow::Status& status) {
        if (!status.ok())
            throw InputError("Cannot fetch " + uri + ": " + status.message());
    };
    const auto valueOf = [&](auto result) {
        require(result.status());
        return std::move(result).ValueUnsafe();
    };
    const S3Shutdown shutdown;
    require(arrow::fs::EnsureS3Initialized());
    std::string key;
    arrow::fs::S3Options options = valueOf(arrow::fs::S3Options::FromUri(uri, &key));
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
        throw InputError(uri + " is larger than " + formatBytes(mostBytes) + ".");
    return valueOf(file->Read(size))->ToString();
}

} // namespace lathe
