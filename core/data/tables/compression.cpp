#include "data/tables/compression.h"

#include "data/tables/expansion_limit.h"
#include "data/tables/formats/arrow_readers.h"

#include <lzma.h>

namespace lathe {
namespace {

/// Decompresses xz with liblzma. Arrow has a codec for each of the other formats.
class XzDecompressor : public Decompressor {
public:
    explicit XzDecompressor(Path path) : m_path(std::move(path)) { XzDecompressor::reset(); }
    ~XzDecompressor() override { lzma_end(&m_stream); }
    XzDecompressor(const XzDecompressor&) = delete;
    XzDecompressor& operator=(const XzDecompressor&) = delete;

    Step unpack(std::string_view input, std::span<char> output) override
    {
        m_stream.next_in = reinterpret_cast<const std::uint8_t*>(input.data());
        m_stream.avail_in = input.size();
        m_stream.next_out = reinterpret_cast<std::uint8_t*>(output.data());
        m_stream.avail_out = output.size();
        const lzma_ret status = lzma_code(&m_stream, LZMA_RUN);
        if (status == LZMA_MEMLIMIT_ERROR)
            throw InputError(msg(
                "%1 needs more than %2 of memory to unpack, which is the limit. Unpack it first.",
                m_path, formatBytes(bytesAlwaysExpanded)));
        if (status != LZMA_OK && status != LZMA_STREAM_END && status != LZMA_BUF_ERROR)
            throw unreadable(m_path, msg("xz cannot unpack it"));
        return {input.size() - m_stream.avail_in, output.size() - m_stream.avail_out,
                status == LZMA_STREAM_END};
    }

    void reset() override
    {
        if (lzma_stream_decoder(&m_stream, bytesAlwaysExpanded, 0) != LZMA_OK)
            throw std::bad_alloc();
    }

private:
    Path m_path;
    lzma_stream m_stream{};
};

class DecompressedStream : public ByteStream {
public:
    DecompressedStream(std::unique_ptr<ByteStream> packed,
                       std::unique_ptr<Decompressor> decompressor, std::uint64_t storedBytes)
        : m_packed(std::move(packed)), m_decompressor(std::move(decompressor)),
          m_storedBytes(storedBytes)
    {
    }

    const Path& path() const override { return m_packed->path(); }

    void rewind() override
    {
        m_packed->rewind();
        m_block.clear();
        m_input = {};
        m_read = m_written = 0;
        m_betweenStreams = true;
    }

    std::string read(std::size_t count) override
    {
        std::string bytes(count, '\0');
        std::size_t filled = 0;
        while (filled < count && (!m_betweenStreams || startStream())) {
            refill();
            const auto step = m_decompressor->unpack(m_input, std::span(bytes).subspan(filled));
            if (step.read == 0 && step.written == 0 && !step.ended)
                throw unreadable(path(), msg("the compressed data ends too early"));
            m_input.remove_prefix(step.read);
            m_read += step.read;
            filled += step.written;
            m_betweenStreams = step.ended;
        }
        bytes.resize(filled);
        m_written += filled;
        if (expandsTooFar(m_written, std::min(m_read, m_storedBytes)))
            throw unpacksTooFar(path());
        return bytes;
    }

    /// Checks for a decompression bomb before any rows are kept, since unpacking is far quicker
    /// than parsing. A file that starts like one is unpacked until it is refused or proves
    /// harmless.
    void checkExpansion()
    {
        constexpr std::size_t block = 1 << 20;
        while (
            read(block).size() == block &&
            (m_written < 4 * block || m_written / maxExpansion > std::min(m_read, m_storedBytes))) {
        }
        rewind();
    }

private:
    bool refill()
    {
        if (m_input.empty())
            m_input = m_block = m_packed->read(1 << 16);
        return !m_input.empty();
    }

    /// Passes over the zeros that may pad a stream. False at the end of the file.
    bool startStream()
    {
        while (refill() && m_input.front() == '\0')
            m_input.remove_prefix(1);
        if (!m_input.empty())
            m_decompressor->reset();
        return !m_input.empty();
    }

    std::unique_ptr<ByteStream> m_packed;
    std::unique_ptr<Decompressor> m_decompressor;
    std::uint64_t m_storedBytes;
    std::string m_block;
    std::string_view m_input; ///< what is left of m_block
    std::uint64_t m_read = 0;
    std::uint64_t m_written = 0;
    bool m_betweenStreams = true;
};

} // namespace

std::string compressionOf(std::string_view head)
{
    if (head.starts_with("\x1F\x8B"))
        return "gzip";
    if (head.starts_with("BZh") && head.size() > 9 &&
        (head.substr(4, 6) == "1AY&SY" || head.substr(4, 4) == "\x17\x72\x45\x38"))
        return "bz2";
    if (head.starts_with("\xFD\x37zXZ"))
        return "xz";
    if (head.starts_with("\x28\xB5\x2F\xFD") || head.starts_with("\x50\x2A\x4D\x18"))
        return "zstd";
    return head.starts_with("\x04\x22\x4D\x18") ? "lz4" : "";
}

std::unique_ptr<ByteStream> decompressed(std::unique_ptr<ByteStream> packed,
                                         const std::string& compression, std::uint64_t storedBytes)
{
    std::unique_ptr<Decompressor> decompressor =
        compression == "xz" ? std::make_unique<XzDecompressor>(packed->path())
                            : arrowReaders().makeDecompressor(compression, packed->path());
    auto stream = std::make_unique<DecompressedStream>(std::move(packed), std::move(decompressor),
                                                       storedBytes);
    stream->checkExpansion();
    return stream;
}

} // namespace lathe
