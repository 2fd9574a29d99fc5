#include "data/tables/zip_archive.h"

#include "base/size_limit.h"
#include "base/strings.h"
#include "data/tables/expansion_limit.h"
#include "data/tables/table_parts.h"

#include <map>
#include <zip.h>

namespace lathe {

struct ZipArchive::Handle {
    Path path;
    std::string content; ///< the bytes of an archive that is inside another file
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip{nullptr, zip_discard};
    std::vector<Entry> entries;
    std::map<std::string, std::size_t> entriesByName;
};

class ZipArchive::EntryStream : public ByteStream {
public:
    EntryStream(std::shared_ptr<Handle> handle, Entry entry)
        : m_handle(std::move(handle)), m_entry(std::move(entry)),
          m_path(m_handle->path / Path(m_entry.name).relative_path())
    {
        EntryStream::rewind();
    }

    const Path& path() const override { return m_path; }

    void rewind() override
    {
        m_offset = 0;
        m_file.reset(zip_fopen_index(m_handle->zip.get(), m_entry.index, 0));
        if (!m_file)
            throw InputError(msg("Cannot read %1: %2. Unzip it first.", m_path,
                                 zip_strerror(m_handle->zip.get())));
    }

    std::string read(std::size_t count) override
    {
        // Asking for a byte too many makes libzip meet the end, where it compares the checksum.
        std::string bytes(std::min<std::uint64_t>(count, m_entry.bytes - m_offset + 1), '\0');
        std::size_t filled = 0;
        for (zip_int64_t got = 1; got > 0 && filled < bytes.size();) {
            got = zip_fread(m_file.get(), bytes.data() + filled, bytes.size() - filled);
            if (got < 0)
                throw unreadable(m_path, zip_file_strerror(m_file.get()));
            filled += static_cast<std::size_t>(got);
        }
        m_offset += filled;
        if (m_offset > m_entry.bytes)
            throw unreadable(m_path, msg("it is larger than the zip's directory says"));
        bytes.resize(filled);
        return bytes;
    }

private:
    std::shared_ptr<Handle> m_handle;
    Entry m_entry;
    Path m_path;
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> m_file{nullptr, zip_fclose};
    std::uint64_t m_offset = 0;
};

bool ZipArchive::starts(std::string_view head)
{
    return head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06");
}

ZipArchive::ZipArchive(ByteStream& bytes, bool isFile, std::uint64_t storedBytes)
    : m_handle(std::make_shared<Handle>())
{
    Handle& handle = *m_handle;
    handle.path = bytes.path();
    for (std::string block; !isFile && !(block = bytes.read(1 << 20)).empty();) {
        requireAtMost(maxWholeFileBytes, handle.content.size() + block.size(), path());
        handle.content += block;
    }
    zip_error_t error;
    zip_error_init(&error);
    const std::unique_ptr<zip_error_t, void (*)(zip_error_t*)> errorOwner(&error, zip_error_fini);
    zip_source_t* source =
        isFile ? zip_source_file_create(path().c_str(), 0, -1, &error)
               : zip_source_buffer_create(handle.content.data(), handle.content.size(), 0, &error);
    handle.zip.reset(source == nullptr ? nullptr
                                       : zip_open_from_source(source, ZIP_RDONLY, &error));
    if (!handle.zip) {
        zip_source_free(source);
        throw unreadable(path(), zip_error_strerror(&error));
    }

    const auto count = static_cast<std::uint64_t>(zip_get_num_entries(handle.zip.get(), 0));
    requireFewEntries(count, path());
    std::uint64_t unpacked = 0;
    for (std::uint64_t index = 0; index < count; ++index) {
        zip_stat_t stat;
        if (zip_stat_index(handle.zip.get(), index, 0, &stat) != 0)
            throw unreadable(path(), zip_strerror(handle.zip.get()));
        unpacked += stat.size;
        if (expandsTooFar(stat.size, std::min(stat.comp_size, storedBytes)) ||
            expandsTooFar(unpacked, storedBytes))
            throw unpacksTooFar(path());
        const std::string name = replaced(stat.name, "\\", "/"); // as some Windows tools write it
        if (name.ends_with('/'))
            continue;
        if (!handle.entriesByName.emplace(name, handle.entries.size()).second)
            throw unreadable(path(), msg("it holds %1 twice", inQuotes(name)));
        handle.entries.push_back({name, stat.size, stat.comp_size, index});
    }
}

const Path& ZipArchive::path() const
{
    return m_handle->path;
}

const std::vector<ZipArchive::Entry>& ZipArchive::entries() const
{
    return m_handle->entries;
}

const ZipArchive::Entry* ZipArchive::find(const std::string& name) const
{
    const auto found = m_handle->entriesByName.find(name);
    return found == m_handle->entriesByName.end() ? nullptr : &entries()[found->second];
}

std::unique_ptr<ByteStream> ZipArchive::open(const Entry& entry) const
{
    return std::make_unique<EntryStream>(m_handle, entry);
}

} // namespace lathe
