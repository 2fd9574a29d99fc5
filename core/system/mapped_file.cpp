#include "system/mapped_file.h"

#include "base/error.h"

#include <sys/mman.h>

namespace lathe {

MappedFile::MappedFile(const Path& path)
{
    const File file = File::openToRead(path);
    m_size = file.size();
    if (m_size == 0)
        return;
    void* pages = mmap(nullptr, m_size, PROT_READ, MAP_SHARED, file.descriptor(), 0);
    if (pages == MAP_FAILED)
        throw systemError("Cannot read", path);
    madvise(pages, m_size, MADV_RANDOM);
    m_pages = {static_cast<const char*>(pages),
               [pages, size = m_size](const char*) { munmap(pages, size); }};
}

} // namespace lathe
