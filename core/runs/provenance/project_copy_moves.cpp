#include "runs/provenance/project_copy.h"

#include "runs/provenance/code_secrets.h"
#include "system/projects/project_files.h"

#include <sys/stat.h>

namespace lathe {
namespace {

namespace fs = std::filesystem;

/// Moves a file or a link, also to another file system.
void moveAcross(const Path& from, const Path& to)
{
    createFolders(to.parent_path());
    std::error_code isElsewhere;
    fs::rename(from, to, isElsewhere);
    if (!isElsewhere)
        return;
    const Path aside = to.native() + ".partial";
    fs::remove(aside);
    fs::copy(from, aside, fs::copy_options::copy_symlinks);
    renamePath(aside, to);
    fs::remove(from);
}

bool existsItself(const Path& path)
{
    std::error_code missing;
    return fs::exists(fs::symlink_status(path, missing));
}

} // namespace

/// Gives the project what a program has made or renamed in the copy. It deletes none of the
/// project's files, and can be run again after an interruption.
class ProjectCopy::Mover {
public:
    explicit Mover(const ProjectCopy& copy)
        : m_copy(copy), m_started(FileStamp::of(startMarkOf(copy.m_run)).modified)
    {
        collect("/");
    }

    std::vector<Path> moveAll()
    {
        // Renamed files all step aside first, since one may take the name of another.
        const auto asideOf = [&](const Path& file) -> Path {
            return file.native() + ".renamed-by-" + m_copy.m_run.id();
        };
        for (const auto& [from, to] : m_renamed) {
            if (!existsItself(asideOf(from)) && existsItself(from))
                renamePath(from, asideOf(from));
        }
        for (const auto& [from, to] : m_renamed) {
            if (existsItself(asideOf(from)))
                place(asideOf(from), to, isFree(to));
            fs::remove(m_copy.copyOf(to));
        }
        for (const Path& home : m_made) {
            const std::string name = m_copy.nameOf(home);
            place(m_copy.copyOf(home), home,
                  m_copy.m_snapshot.files.contains(name)
                      ? m_copy.launchedText(name) == codeTextAt(home)
                      : isFree(home));
        }
        return m_kept;
    }

private:
    void collect(const Path& folder)
    {
        const std::vector<Path> entries = entriesOf(m_copy.copyOf(folder));
        if (std::error_code isTaken; entries.empty())
            fs::create_directories(folder, isTaken);
        for (const Path& made : entries) {
            const Path home = folder / made.filename();
            if (fs::is_symlink(made)) {
                collectLink(made, home);
            } else if (fs::is_directory(made)) {
                if (made.filename() != "__pycache__")
                    collect(home);
            } else if (fs::is_regular_file(made) && !isAsStored(made, m_copy.nameOf(home))) {
                m_made.push_back(home);
            }
        }
    }

    bool isAsStored(const Path& made, const std::string& name) const
    {
        const auto stored = m_copy.m_snapshot.files.find(name);
        if (stored == m_copy.m_snapshot.files.end())
            return false;
        const auto text = codeTextAt(made);
        return text && withCodeSecrets(stored->second.text, *text) == text;
    }

    void collectLink(const Path& made, const Path& home)
    {
        const Path written = fs::read_symlink(made);
        if (written.native().starts_with(std::string(aliasMark) + "/"))
            return;
        Path target = written;
        if (written.native().starts_with(std::string(standInMark) + "/")) {
            target = written.native().substr(standInMark.size());
            if (target == home)
                return;
            // The stand-in has been renamed, unless this is a second one.
            std::error_code gone;
            if (fs::read_symlink(m_copy.copyOf(target), gone).native() != written.native() &&
                m_renamed.emplace(target, home).second)
                return;
        } else if (written.is_absolute() && isInside(written, m_copy.m_mirror)) {
            target = "/" / written.lexically_relative(m_copy.m_mirror);
        }
        fs::remove(made);
        fs::create_symlink(target, made);
        m_made.push_back(home);
    }

    /// Whether nothing is there but a link, or a file from before the program started.
    bool isFree(const Path& home) const
    {
        struct stat status {};
        return lstat(home.c_str(), &status) != 0 || S_ISLNK(status.st_mode) ||
               (S_ISREG(status.st_mode) &&
                status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec <= m_started);
    }

    void place(const Path& file, const Path& home, bool mayReplace)
    {
        if (mayReplace)
            return moveAcross(file, home);
        const std::string name = m_copy.nameOf(home);
        Path kept = m_copy.m_run.output() / (name.empty() ? home.relative_path() : Path(name));
        while (existsItself(kept))
            kept += ".moved";
        moveAcross(file, m_kept.emplace_back(kept));
    }

    const ProjectCopy& m_copy;
    std::int64_t m_started;         ///< in nanoseconds since 1970
    std::map<Path, Path> m_renamed; ///< the new path of each old one
    std::vector<Path> m_made;       ///< where the program's files and links belong
    std::vector<Path> m_kept;
};

std::vector<Path> ProjectCopy::dissolve() const
{
    // After a change of the job's directory, this is no copy of that project.
    if (m_root.empty() || !fs::is_directory(fs::symlink_status(copyOf(m_root))) ||
        fs::canonical(copyOf(m_root)) != copyOf(m_root))
        return {};
    std::vector<Path> kept = Mover(*this).moveAll();
    removeFolder(m_run.projectCopy());
    createFolders(copyOf(m_root).parent_path());
    fs::create_directory_symlink(m_root, copyOf(m_root));
    return kept;
}

} // namespace lathe
