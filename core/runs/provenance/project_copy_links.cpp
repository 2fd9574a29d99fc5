#include "runs/provenance/project_copy.h"

#include "runs/provenance/code_files.h"
#include "system/projects/project_files.h"

#include <set>

namespace lathe {

namespace fs = std::filesystem;

/// Fills a copy that has the snapshot's files with links to all others.
///
/// A recursive listing does not enter a linked folder, unless it starts there. So a folder that
/// needs no copy is one link, and one that does, such as data/ with a script in it, has real
/// folders all the way down. The folders on the way to the job's directory have plain links, so
/// that checkpoints and logs go straight to their places.
class ProjectCopy::Linker {
public:
    explicit Linker(const ProjectCopy& copy) : m_copy(copy)
    {
        for (const std::string& name : copy.changedFiles())
            addFoldersOf(name, m_changed);
        for (const auto& [name, file] : copy.m_snapshot.files) {
            if (codeKindOf(name) <= CodeKind::Shell || file.isExecutable)
                addFoldersOf(name, m_withPrograms);
        }
    }

    /// With `isDeep`, its folders become real ones too.
    void fill(const Path& folder, bool isDeep) const
    {
        createFolders(m_copy.copyOf(folder));
        const bool isOnTheWay = isInside(m_copy.m_directory, folder);
        if (isOnTheWay && folder != m_copy.m_directory) // which may be all that can be listed
            fill(folder / *m_copy.m_directory.lexically_relative(folder).begin(), false);
        for (const Path& entry : entriesOf(folder)) {
            if (!isInside(m_copy.m_directory, entry) && entry.filename() != "__pycache__")
                add(entry, isOnTheWay, isDeep);
        }
    }

private:
    static constexpr std::size_t mostLinksInAFolder = 100'000;

    static void addFoldersOf(const Path& file, std::set<std::string>& folders)
    {
        for (Path folder = file.parent_path(); !folder.empty(); folder = folder.parent_path())
            folders.insert(folder);
    }

    static bool isSmall(const Path& folder)
    {
        std::size_t count = 0;
        std::error_code unreadable;
        for (fs::recursive_directory_iterator entry(
                 folder, fs::directory_options::skip_permission_denied, unreadable);
             !unreadable && entry != end(entry) && count <= mostLinksInAFolder;
             entry.increment(unreadable))
            ++count;
        return count <= mostLinksInAFolder;
    }

    void add(const Path& entry, bool isBesideTheWay, bool isDeep) const
    {
        const std::string name = m_copy.nameOf(entry);
        const auto& files = m_copy.m_snapshot.files;
        std::error_code gone;
        const fs::file_status status = fs::symlink_status(entry, gone);
        if (m_changed.contains(name)) {
            fill(entry, isBesideTheWay ? isSmall(entry) : isDeep);
        } else if (fs::is_symlink(status) && !name.empty()) {
            addProjectLink(entry);
        } else if (files.contains(name) ||
                   (files.contains(name + ".py") && !m_copy.holdsCode(name) &&
                    pathExists(entry / "__init__.py"))) {
            return; // a package that is new would be imported in place of the module
        } else if (fs::is_directory(status) &&
                   (m_withPrograms.contains(name)
                        ? isDeep || isSmall(entry)
                        : isDeep && !entry.filename().native().starts_with('.'))) {
            fill(entry, true);
        } else {
            link(standInMark, entry, entry);
        }
    }

    /// A link to the project's code must lead to the copy's, and to what it led to at the launch.
    void addProjectLink(const Path& entry) const
    {
        const auto& files = m_copy.m_snapshot.files;
        std::error_code broken;
        const Path target = fs::canonical(entry, broken);
        const auto stored = files.find(m_copy.nameOf(entry));
        const auto linked = files.find(m_copy.nameOf(target));
        if (stored != files.end() && (linked == files.end() || linked->second != stored->second))
            return;
        const Path place = m_copy.placeOf(target);
        link(place == target ? standInMark : aliasMark, place == target ? entry : place, entry);
    }

    void link(std::string_view mark, const Path& target, const Path& entry) const
    {
        fs::remove_all(m_copy.copyOf(entry)); // files of the snapshot that have not changed
        fs::create_symlink(std::string(mark) + target.native(), m_copy.copyOf(entry));
    }

    const ProjectCopy& m_copy;
    std::set<std::string> m_changed;      ///< the folders with a changed file below them
    std::set<std::string> m_withPrograms; ///< those with a source file or a script below them
};

void ProjectCopy::linkOthers() const
{
    Linker(*this).fill("/", false);
}

} // namespace lathe
