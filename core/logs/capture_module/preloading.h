#pragma once

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <string_view>

// For libraries that are preloaded into users' programs. They link no C++ library, and their code
// may run in a signal handler or before main(), so it allocates nothing and takes no lock.
namespace lathe::preloading {

using Text = std::string_view;

/// A path in a fixed buffer. One that does not fit becomes empty, which no call accepts.
class PathText {
public:
    PathText() { m_bytes[0] = '\0'; }
    PathText(std::initializer_list<Text> parts) : PathText()
    {
        for (const Text part : parts) {
            if (m_size + part.size() >= m_bytes.size()) {
                m_size = 0;
                break;
            }
            for (const char letter : part)
                m_bytes[m_size++] = letter;
        }
        m_bytes[m_size] = '\0';
    }

    /// The absolute path of an open file, even if another run has removed it since.
    static PathText ofDescriptor(int descriptor);

    const char* data() const { return m_bytes.data(); }
    Text text() const { return {data(), m_size}; }

private:
    std::array<char, PATH_MAX> m_bytes;
    std::size_t m_size = 0;
};

inline PathText PathText::ofDescriptor(int descriptor)
{
    std::array<char, 32> link{};
    std::size_t start = link.size() - 1;
    for (int rest = descriptor; rest > 0 || start == link.size() - 1; rest /= 10)
        link[--start] = static_cast<char>('0' + rest % 10);
    PathText path({"/proc/self/fd/", &link[start]});
    const ssize_t size =
        syscall(SYS_readlinkat, AT_FDCWD, path.data(), path.m_bytes.data(), PATH_MAX - 1);
    path.m_size = size > 0 ? static_cast<std::size_t>(size) : 0;
    constexpr Text removed = " (deleted)";
    path.m_size -= path.text().ends_with(removed) ? removed.size() : 0;
    path.m_bytes[path.m_size] = '\0';
    return path;
}

// std::string_view::substr() can throw, which would need the C++ library.
inline Text folderOf(Text path)
{
    const std::size_t slash = path.rfind('/');
    return {path.data(), slash == Text::npos ? 0 : slash};
}

inline Text nameOf(Text path)
{
    path.remove_prefix(path.rfind('/') + 1);
    return path;
}

/// The definition that a replaced function would have had.
template <typename Function>
Function nextFunction(const char* name)
{
    return reinterpret_cast<Function>(dlsym(RTLD_NEXT, name));
}

// A library's own files go straight to the kernel.
inline int rawOpen(int folder, const char* path, int flags, mode_t mode = 0666)
{
    return static_cast<int>(syscall(SYS_openat, folder, path, flags, mode));
}

} // namespace lathe::preloading

/// Exports a replaced function under another of its names, such as open64 for open.
#define LATHE_ALIAS(name, target) __asm__(".globl " name "\n.set " name ", " target);
