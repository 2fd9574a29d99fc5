// Preloaded into a command job's processes, to learn which metric logs they write. Nothing else can
// tell two runs of one folder apart: writers open a log, append and close it within microseconds,
// and two Trainers overwrite the same file.
//
// Below LATHE_FOUND_LOGS, at the log's own absolute path, it leaves
// - a copy of exactly the bytes that this run has written to an event file, a metrics.csv or a
//   trainer_state.json; or a link to the file, if stdio writes it, which bypasses write();
// - a link to a run folder of MLflow or of Weights & Biases, and to an SQLite database.
//
// The program's own calls always go through unchanged.

#include "logs/capture_module/preloading.h"

#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace {

using namespace lathe::preloading;

bool has(Text text, Text part)
{
    return text.find(part) != Text::npos;
}

bool isBelow(Text path, Text folder)
{
    return path.starts_with(folder) && path.size() > folder.size() && path[folder.size()] == '/';
}

/// The next definitions of the functions that this library replaces. Null until it has started.
struct {
    int (*openat)(int, const char*, int, ...);
    ssize_t (*write)(int, const void*, std::size_t);
    int (*close)(int);
} next;

std::array<char, PATH_MAX> foundLogs;               ///< empty if there is nothing to do
std::array<std::atomic<bool>, 1 << 16> copiedFiles; ///< by descriptor

__attribute__((constructor)) void startCapture()
{
    next = {nextFunction<decltype(next.openat)>("openat"),
            nextFunction<decltype(next.write)>("write"),
            nextFunction<decltype(next.close)>("close")};
    const char* given = std::getenv("LATHE_FOUND_LOGS");
    for (std::size_t i = 0; given != nullptr && given[i] != '\0' && i + 1 < PATH_MAX; ++i)
        foundLogs[i] = given[i];
}

bool isCopied(int descriptor)
{
    return static_cast<std::size_t>(descriptor) < copiedFiles.size() && copiedFiles[descriptor];
}

void makeFolders(Text folder)
{
    if (folder.empty() || syscall(SYS_mkdirat, AT_FDCWD, PathText({folder}).data(), 0777) == 0 ||
        errno != ENOENT)
        return;
    for (std::size_t end = 1; end <= folder.size(); ++end) {
        if (end == folder.size() || folder[end] == '/')
            syscall(SYS_mkdirat, AT_FDCWD, PathText({{folder.data(), end}}).data(), 0777);
    }
}

void appendTo(const PathText& copy, const char* bytes, std::size_t count)
{
    constexpr int flags = O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC;
    int file = rawOpen(AT_FDCWD, copy.data(), flags);
    if (file < 0 && errno == ELOOP && unlink(copy.data()) == 0) // the copy replaces the link
        file = rawOpen(AT_FDCWD, copy.data(), flags);
    for (long done = 0; count > 0 && (done = syscall(SYS_write, file, bytes, count)) > 0;
         count -= done)
        bytes += done;
    syscall(SYS_close, file);
}

void appendFile(const char* source, const PathText& copy, bool onlyFirstLine)
{
    const int file = rawOpen(AT_FDCWD, source, O_RDONLY | O_CLOEXEC);
    std::array<char, 4096> block{};
    for (ssize_t got = 0; (got = read(file, block.data(), block.size())) > 0;) {
        const std::size_t end = onlyFirstLine ? Text(block.data(), got).find('\n') : Text::npos;
        appendTo(copy, block.data(), end == Text::npos ? got : end + 1);
        if (end != Text::npos)
            break;
    }
    syscall(SYS_close, file);
}

bool isLogName(Text name)
{
    return name == "metrics.csv" || name == "trainer_state.json" ||
           (has(name, "tfevents") && !name.starts_with('.'));
}

/// The run's copy of a log file.
class LogCopy {
public:
    /// `path` is absolute, and has no link in it.
    explicit LogCopy(Text path) : m_isState(nameOf(path) == "trainer_state.json")
    {
        // Event files in the run's folder are read where they are.
        const Text run = folderOf(folderOf(foundLogs.data()));
        if (!isLogName(nameOf(path)) || isBelow(path, folderOf(foundLogs.data())) ||
            (has(nameOf(path), "tfevents") && isBelow(path, run)))
            return;
        Text folder = folderOf(path);
        // Each checkpoint has the whole history, so only the latest is kept.
        if (m_isState && has(nameOf(folder), "checkpoint-"))
            folder = folderOf(folder);
        m_path = {foundLogs.data(), folder, "/", nameOf(path)};
    }

    explicit operator bool() const { return !m_path.text().empty(); }
    const PathText& path() const { return m_path; }
    /// Where bytes go until publish(). Half a trainer_state.json must not replace a whole one.
    PathText draft() const { return {m_path.text(), m_isState ? ".partial" : ""}; }

    void publish() const
    {
        if (m_isState)
            syscall(SYS_renameat2, AT_FDCWD, draft().data(), AT_FDCWD, m_path.data(), 0);
    }

    /// For a file that has just been opened, and is empty.
    void start(const PathText& source, bool isTruncated) const
    {
        makeFolders(folderOf(m_path.text()));
        if (isTruncated || m_isState)
            unlink(draft().data());
        if (char letter = 0; readlink(m_path.data(), &letter, 1) > 0)
            unlink(m_path.data());
        syscall(SYS_symlinkat, source.data(), AT_FDCWD, m_path.data());
    }

private:
    PathText m_path;
    bool m_isState;
};

/// The length of the start of `path` that is a run folder of MLflow or of Weights & Biases, or a
/// database; else 0.
std::size_t storeLength(Text path)
{
    const Text name = nameOf(path);
    if (name.ends_with(".db") || name.ends_with(".sqlite") || name.ends_with(".sqlite3"))
        return path.size();
    if (name.ends_with(".wandb"))
        return folderOf(path).size();
    // A Go program writes the .wandb file, without the C library. Python writes this one.
    if (path.ends_with("/logs/debug.log") && has(nameOf(folderOf(folderOf(path))), "run-"))
        return folderOf(folderOf(path)).size();
    for (std::size_t at = 0; (at = path.find("/metrics/", at + 1)) != Text::npos;) {
        const Text id = nameOf({path.data(), at});
        if (id.size() == 32 && id.find_first_not_of("0123456789abcdef") == Text::npos)
            return at;
    }
    return 0;
}

__attribute__((noinline)) void captureFile(int descriptor, int flags)
{
    const PathText path = PathText::ofDescriptor(descriptor);
    if (const std::size_t length = storeLength(path.text()); length > 0) {
        const PathText store({{path.data(), length}});
        const PathText link({foundLogs.data(), store.text()});
        makeFolders(folderOf(link.text()));
        syscall(SYS_symlinkat, store.data(), AT_FDCWD, link.data());
        return;
    }
    const LogCopy copy(path.text());
    if (!copy)
        return;
    const off_t position = lseek(descriptor, 0, SEEK_CUR);
    const bool isEmpty = (flags & O_TRUNC) != 0 || lseek(descriptor, 0, SEEK_END) == 0;
    lseek(descriptor, position, SEEK_SET);
    if (isEmpty) {
        copy.start(path, (flags & O_TRUNC) != 0);
    } else if ((flags & O_APPEND) == 0) {
        return;
    } else if (access(copy.path().data(), F_OK) != 0) {
        makeFolders(folderOf(copy.path().text()));
        if (path.text().ends_with(".csv")) // the rows are another run's, but the header is needed
            appendFile(path.data(), copy.path(), true);
    }
    if (static_cast<std::size_t>(descriptor) < copiedFiles.size())
        copiedFiles[descriptor] = true;
}

/// Keeps errno as the program's call has left it.
template <typename Action>
void quietly(const Action& action)
{
    const int error = errno;
    action();
    errno = error;
}

void noteOpened(int descriptor, const char* path, int flags)
{
    if (isCopied(descriptor)) // it was closed in some other way
        copiedFiles[descriptor] = false;
    if (descriptor >= 0 && foundLogs[0] != '\0' && (flags & O_ACCMODE) != O_RDONLY &&
        (isLogName(nameOf(path)) || storeLength(path) > 0))
        quietly([&] { captureFile(descriptor, flags); });
}

int openAndNote(int folder, const char* path, int flags, va_list rest)
{
    const bool hasMode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = hasMode ? va_arg(rest, mode_t) : 0;
    const int descriptor = next.openat != nullptr ? next.openat(folder, path, flags, mode)
                                                  : rawOpen(folder, path, flags, mode);
    noteOpened(descriptor, path, flags);
    return descriptor;
}

__attribute__((noinline)) void copyWritten(int descriptor, const void* bytes, std::size_t count)
{
    if (const LogCopy copy(PathText::ofDescriptor(descriptor).text()); copy)
        appendTo(copy.draft(), static_cast<const char*>(bytes), count);
}

__attribute__((noinline)) void publishCopy(int descriptor)
{
    copiedFiles[descriptor] = false;
    if (const LogCopy copy(PathText::ofDescriptor(descriptor).text()); copy)
        copy.publish();
}

/// For a log that is written aside and then renamed.
__attribute__((noinline)) void copyRenamed(const char* from, Text to)
{
    const PathText given({has(to, "/") ? folderOf(to) : ".", "/"});
    const int folder = rawOpen(AT_FDCWD, given.data(), O_PATH | O_CLOEXEC);
    if (folder < 0)
        return;
    const LogCopy copy(PathText({PathText::ofDescriptor(folder).text(), "/", nameOf(to)}).text());
    syscall(SYS_close, folder);
    if (!copy)
        return;
    makeFolders(folderOf(copy.path().text()));
    const PathText aside({folderOf(copy.path().text()), "/.renamed"});
    unlink(aside.data());
    appendFile(from, aside, false);
    syscall(SYS_renameat2, AT_FDCWD, aside.data(), AT_FDCWD, copy.path().data(), 0);
}

} // namespace

// The C library's headers declare these names too, so they are given as symbols.
#pragma GCC visibility push(default)
extern "C" {
int capturedOpen(const char* path, int flags, ...) __asm__("open");
int capturedOpenAt(int folder, const char* path, int flags, ...) __asm__("openat");
FILE* capturedStream(const char* path, const char* mode) __asm__("fopen");
ssize_t capturedWrite(int descriptor, const void* bytes, std::size_t count) __asm__("write");
int capturedClose(int descriptor) __asm__("close");
int capturedRename(const char* from, const char* to) __asm__("rename");
}
#pragma GCC visibility pop
LATHE_ALIAS("open64", "open")
LATHE_ALIAS("openat64", "openat")
LATHE_ALIAS("fopen64", "fopen")

int capturedOpen(const char* path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const int descriptor = openAndNote(AT_FDCWD, path, flags, rest);
    va_end(rest);
    return descriptor;
}

int capturedOpenAt(int folder, const char* path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const int descriptor = openAndNote(folder, path, flags, rest);
    va_end(rest);
    return descriptor;
}

FILE* capturedStream(const char* path, const char* mode)
{
    FILE* stream = nextFunction<FILE* (*)(const char*, const char*)>("fopen")(path, mode);
    if (stream != nullptr && mode[0] != 'r')
        noteOpened(fileno(stream), path, O_WRONLY | (mode[0] == 'w' ? O_TRUNC : O_APPEND));
    return stream;
}

ssize_t capturedWrite(int descriptor, const void* bytes, std::size_t count)
{
    const ssize_t done = next.write != nullptr ? next.write(descriptor, bytes, count)
                                               : syscall(SYS_write, descriptor, bytes, count);
    if (done > 0 && isCopied(descriptor))
        quietly([&] { copyWritten(descriptor, bytes, done); });
    return done;
}

int capturedClose(int descriptor)
{
    if (isCopied(descriptor))
        quietly([&] { publishCopy(descriptor); });
    return next.close != nullptr ? next.close(descriptor)
                                 : static_cast<int>(syscall(SYS_close, descriptor));
}

int capturedRename(const char* from, const char* to)
{
    if (foundLogs[0] != '\0' && to != nullptr && isLogName(nameOf(to)))
        quietly([&] { copyRenamed(from, to); });
    return nextFunction<int (*)(const char*, const char*)>("rename")(from, to);
}
