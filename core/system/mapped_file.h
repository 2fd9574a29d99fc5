#pragma once

#include "base/files.h"

#include <memory>

namespace lathe {

/// A file mapped for reading at random. Processes share its pages, and the kernel drops them when
/// it needs the memory. Map only a file that is never changed in place.
class MappedFile {
public:
    explicit MappedFile(const Path& path);

    std::string_view bytes() const { return {m_pages.get(), m_size}; }

private:
    std::size_t m_size = 0;
    std::shared_ptr<const char> m_pages;
};

} // namespace lathe
