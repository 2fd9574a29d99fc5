#include "readers.h"

#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>

namespace lathe {
namespace {

// Text packs to a third or a tenth, and deflate can do no better than a thousandth.
constexpr std::int64_t bytesAlwaysUnpacked = 256'000'000;
constexpr std::int64_t maxGzipRatio = 500;

class GzipStream : public ByteStream {
public:
    explicit GzipStream(const Path& path)
        : m_path(path),
          m_codec(valueOrRefusal(arrow::util::Codec::Create(arrow::Compression::GZIP), path))
    {
        GzipStream::rewind();
    }

    const Path& path() const override { return m_path; }

    void rewind() override
    {
        m_unpacked = 0;
        m_file = valueOrRefusal(arrow::io::ReadableFile::Open(m_path), m_path);
        m_stream =
            valueOrRefusal(arrow::io::CompressedInputStream::Make(m_codec.get(), m_file), m_path);
    }

    std::string read(std::size_t count) override
    {
        std::string bytes(count, '\0');
        bytes.resize(valueOrRefusal(m_stream->Read(std::ssize(bytes), bytes.data()), m_path));
        m_unpacked += std::ssize(bytes);
        if (m_unpacked > bytesAlwaysUnpacked &&
            m_unpacked > maxGzipRatio * valueOrRefusal(m_file->Tell(), m_path))
            throw InputError(m_path.string() + " unpacks to more than " +
                             std::to_string(maxGzipRatio) +
                             " times its size. If that is right, unpack it first.");
        return bytes;
    }

private:
    Path m_path;
    std::unique_ptr<arrow::util::Codec> m_codec;
    std::shared_ptr<arrow::io::InputStream> m_file;
    std::shared_ptr<arrow::io::InputStream> m_stream;
    std::int64_t m_unpacked = 0;
};

} // namespace

std::unique_ptr<ByteStream> openGzip(const Path& path)
{
    return std::make_unique<GzipStream>(path);
}

} // namespace lathe
