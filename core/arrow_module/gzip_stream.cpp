#include "readers.h"

#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>

namespace lathe {
namespace {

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
        const auto file = valueOrRefusal(arrow::io::ReadableFile::Open(m_path), m_path);
        m_stream =
            valueOrRefusal(arrow::io::CompressedInputStream::Make(m_codec.get(), file), m_path);
    }

    std::string read(std::size_t count) override
    {
        std::string bytes(count, '\0');
        bytes.resize(valueOrRefusal(m_stream->Read(std::ssize(bytes), bytes.data()), m_path));
        return bytes;
    }

private:
    Path m_path;
    std::unique_ptr<arrow::util::Codec> m_codec;
    std::shared_ptr<arrow::io::InputStream> m_stream;
};

} // namespace

std::unique_ptr<ByteStream> openGzip(const Path& path)
{
    return std::make_unique<GzipStream>(path);
}

} // namespace lathe
