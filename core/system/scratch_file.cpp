#include "system/scratch_file.h"

#include "base/packing.h"

#include <fcntl.h>
#include <unistd.h>

namespace lathe {
namespace {

constexpr std::size_t mostBufferedBytes = 16'000'000;

/// /tmp is not the default, because it is often in memory.
File createNamelessFile()
{
    const std::string folder = environmentVariable("TMPDIR");
    std::string path = Path(folder.empty() ? "/var/tmp" : folder) / "lathe-XXXXXX";
    if (!Descriptor(mkostemp(path.data(), O_CLOEXEC)))
        throw systemError("Cannot write", Path(path));
    File file = File::openToUpdate(path);
    unlink(path.c_str());
    return file;
}

} // namespace

std::uint64_t ScratchFile::append(std::string_view bytes)
{
    if (m_buffer.size() + bytes.size() > mostBufferedBytes)
        spill();
    const std::uint64_t offset = m_spilled + m_buffer.size();
    packText(m_buffer, bytes);
    return offset;
}

void ScratchFile::spill()
{
    try {
        if (!m_file)
            m_file = createNamelessFile();
        m_file->write(m_buffer);
    } catch (const Error& error) {
        throw Error(sentences(
            {error.message(), msg("Set TMPDIR to a folder with room for a copy of the tables.")}));
    }
    m_spilled += m_buffer.size();
    m_buffer.clear();
}

std::string ScratchFile::read(std::uint64_t offset) const
{
    if (offset >= m_spilled) {
        std::string_view rest = std::string_view(m_buffer).substr(offset - m_spilled);
        return std::string(unpackText(rest));
    }
    constexpr std::size_t usualBytes = 512; // so that most strings take one system call
    std::string bytes(usualBytes, '\0');
    bytes.resize(m_file.value().readAt(offset, bytes.data(), bytes.size()));
    std::string_view rest = bytes;
    if (const std::size_t size = unpack<std::uint32_t>(rest); size > rest.size()) {
        bytes.resize(sizeof(std::uint32_t) + size);
        bytes.resize(m_file.value().readAt(offset, bytes.data(), bytes.size()));
    }
    rest = bytes;
    return std::string(unpackText(rest));
}

} // namespace lathe
