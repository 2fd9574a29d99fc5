#pragma once

#include "base/files.h"
#include "base/message.h"

namespace lathe {

/// Reads a file's content in order from its start, decompressing it if need be.
class ByteStream {
public:
    virtual ~ByteStream() = default;

    virtual const Path& path() const = 0;
    /// What messages call this stream.
    virtual Message origin() const { return verbatim(path().native()); }
    /// The next `count` bytes; fewer only at the end of the stream.
    virtual std::string read(std::size_t count) = 0;
    virtual void rewind() = 0;

    std::string readRest()
    {
        std::string bytes;
        for (std::string block; !(block = read(1 << 20)).empty();)
            bytes += block;
        return bytes;
    }
};

/// A ByteStream over a file's bytes as stored, up to the offset `end`.
class FileStream : public ByteStream {
public:
    explicit FileStream(const Path& path, std::uint64_t end = UINT64_MAX)
        : m_file(File::openToRead(path)), m_end(end)
    {
    }

    const Path& path() const override { return m_file.path(); }
    void rewind() override { m_offset = 0; }

    std::string read(std::size_t count) override
    {
        std::string bytes(std::min<std::uint64_t>(count, m_end - m_offset), '\0');
        bytes.resize(m_file.readAt(m_offset, bytes.data(), bytes.size()));
        m_offset += bytes.size();
        return bytes;
    }

private:
    File m_file;
    std::uint64_t m_end;
    std::uint64_t m_offset = 0;
};

} // namespace lathe
