#pragma once

#include "base/hash.h"
#include "base/json.h"

namespace lathe {

/// A new output file, buffered and hashed with SHA-256 as it is written.
class OutputFile {
public:
    explicit OutputFile(const Path& path) : m_file(File::create(path)) {}

    void write(std::string_view bytes)
    {
        m_buffer += bytes;
        if (m_buffer.size() >= 1 << 20)
            flush();
    }

    /// Syncs the file to disk, stores its hash in `hashes` under its file name, and returns its
    /// size.
    std::uint64_t finish(Json& hashes)
    {
        flush();
        m_file.sync();
        hashes[m_file.path().filename()] = m_hasher.finish();
        return m_file.size();
    }

private:
    void flush()
    {
        m_hasher.add(m_buffer);
        m_file.write(m_buffer);
        m_buffer.clear();
    }

    File m_file;
    Hasher m_hasher;
    std::string m_buffer;
};

/// Writes a whole file through an OutputFile, and stores its hash in `hashes`.
inline void writeOutputFile(const Path& path, std::string_view bytes, Json& hashes)
{
    OutputFile file(path);
    file.write(bytes);
    file.finish(hashes);
}

} // namespace lathe
