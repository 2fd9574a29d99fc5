#include "logs/growing_file.h"

namespace lathe {
namespace {

std::string bytesBefore(const File& file, std::uint64_t offset)
{
    std::string bytes(std::min<std::uint64_t>(offset, 256), '\0');
    bytes.resize(file.readAt(offset - bytes.size(), bytes.data(), bytes.size()));
    return bytes;
}

} // namespace

bool GrowingFile::hasOnlyGrown(const FileStamp& now) const
{
    return now == m_stamp || (now.inode == m_stamp.inode &&
                              bytesBefore(File::openToRead(path()), m_next.offset) == m_lastBytes);
}

void GrowingFile::readOn(const FileStamp& now, const Parser& parse, const Progress& progress)
{
    if (now == m_stamp)
        return;
    const File file = File::openToRead(path());
    m_stamp = {.inode = now.inode};
    std::string block;
    for (std::uint64_t size = 1 << 18; m_next.offset < now.size;) {
        progress.report({msg("Reading the metrics"), static_cast<std::int64_t>(m_next.offset),
                         static_cast<std::int64_t>(now.size), ProgressUpdate::Unit::Bytes});
        block.resize(std::min(size, now.size - m_next.offset));
        block.resize(file.readAt(m_next.offset, block.data(), block.size()));
        const std::size_t used = parse(block, m_next);
        m_next.offset += used;
        m_lastBytes = bytesBefore(file, m_next.offset);
        if (block.size() < size)
            break;
        size *= used == 0 ? 2 : 1; // for a record such as a large image
    }
    m_stamp = now;
}

} // namespace lathe
