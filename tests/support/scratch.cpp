#include "support/scratch.h"

#include <cstdlib>

namespace lathe::test {

Scratch::Scratch()
{
    std::string pattern = std::filesystem::temp_directory_path() / "lathe-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
        throw systemError("Cannot create", pattern);
    m_path = pattern;
}

Scratch::~Scratch()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

Path Scratch::write(const Path& name, std::string_view bytes) const
{
    Path file = m_path / name;
    std::filesystem::create_directories(file.parent_path());
    replaceFile(file, bytes, Sync::No);
    return file;
}

} // namespace lathe::test
