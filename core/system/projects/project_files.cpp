#include "system/projects/project_files.h"

#include "base/strings.h"
#include "system/projects/program_output.h"

#include <algorithm>
#include <set>
#include <unistd.h>

namespace lathe {
namespace {

/// An empty repository, which lets Git apply its rules to a folder that is in none.
struct StandInRepository {
    Path path;

    StandInRepository()
    {
        std::string pattern = std::filesystem::temp_directory_path() / "lathe-git-XXXXXX";
        if (mkdtemp(pattern.data()) == nullptr)
            throw systemError("Cannot create", pattern);
        path = pattern;
    }
    ~StandInRepository()
    {
        std::error_code gone;
        std::filesystem::remove_all(path, gone);
    }
};

/// The files with the rules of the repository around `folder`, the outermost first.
std::vector<Path> ignoreFilesAbove(const Path& folder)
{
    std::vector<Path> files;
    for (Path above = folder;; above = above.parent_path()) {
        files.insert(files.begin(), {above / ".git/info/exclude", above / ".gitignore"});
        if (pathExists(above / ".git"))
            break;
        if (!above.has_relative_path())
            return {};
    }
    std::erase_if(files, [](const Path& file) { return !pathExists(file); });
    return files;
}

struct ProjectListing {
    Path root;
    std::size_t most;
    const std::vector<std::string>& excluded;
    const Progress& progress;
    std::set<Path> files;

    struct GitAnswer {
        int status = 0;
        std::vector<std::string> names;
    };

    void requireFew(std::size_t count) const
    {
        if (count > most)
            throw InputError(
                msg("%1 holds more than %2 files, which is the most that is sent to a server. List "
                    "what the program does not need in .gitignore, or set directory to a remote: "
                    "folder.",
                    root, most));
    }

    GitAnswer git(const Path& folder, const std::vector<std::string>& words) const
    {
        constexpr std::size_t bytesForEachName = 300;
        const ProgramOutput output =
            runGit(folder, words, progress, {.bytes = most * bytesForEachName});
        requireFew(std::ranges::count(output.text, '\0'));
        return {output.status, splitAt(output.text, '\0')};
    }

    GitAnswer listed(const Path& folder) const
    {
        std::vector<std::string> list{"ls-files", "-z", "--cached", "--others",
                                      "--exclude-standard"};
        for (const std::string& pattern : excluded)
            list.push_back("--exclude=" + pattern);
        // 1 means that it is in a repository, which does not ignore the folder itself.
        const int ignored = git(folder, {"check-ignore", "--quiet", "."}).status;
        if (ignored == 1 || (ignored == 0 && pathExists(folder / ".git")))
            return git(folder, list);
        if (ignored == 127)
            throw InputError(msg("Git is needed to see which files of %1 go to the server. Install "
                                 "it, or set directory to a remote: folder.",
                                 root));
        const StandInRepository empty;
        git(folder, {"init", "--quiet", "--bare", empty.path});
        std::vector<std::string> words{"--git-dir", empty.path, "--work-tree", "."};
        words.insert(words.end(), list.begin(), list.end());
        std::vector<std::string> stricter = words;
        for (const Path& rules : ignoreFilesAbove(folder))
            stricter.push_back("--exclude-from=" + rules.native());
        // Rules that leave nothing, such as the "*" of a repository of dotfiles, are not for it.
        const GitAnswer answer = git(folder, stricter);
        return answer.status == 0 && answer.names.size() < 2 ? git(folder, words) : answer;
    }

    void add(const Path& below)
    {
        const GitAnswer answer = listed(root / below);
        if (answer.status != 0)
            throw InputError(msg(
                "Git cannot list the files of %1. Run git status there to see why.", root / below));
        for (const std::string& name : answer.names) {
            const auto status = std::filesystem::symlink_status(root / below / name);
            if (name.empty() || name == "./")
                continue;
            if (is_directory(status)) // a submodule, or a repository of its own
                add(below / name);
            else if (is_regular_file(status) || is_symlink(status))
                files.insert(below / name);
            requireFew(files.size());
        }
    }
};

} // namespace

bool isInside(const Path& path, const Path& folder)
{
    const Path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

bool holdsHomeFolder(const Path& folder)
{
    return isInside(std::filesystem::weakly_canonical(resolvePath("~", "/")), folder);
}

std::vector<Path> projectFiles(const Path& folder, std::size_t most, const Progress& progress,
                               const std::vector<std::string>& excluded)
{
    const Path real = std::filesystem::canonical(folder);
    if (holdsHomeFolder(real))
        throw InputError(msg(
            "The working directory %1 would be sent to the server, with all of your home folder. "
            "Set directory to the project's own folder, or to a remote: one.",
            folder));
    ProjectListing listing{real, most, excluded, progress};
    listing.add({});
    std::set<Path> folders{{}};
    for (const Path& file : listing.files) {
        for (Path above = file.parent_path(); folders.insert(above).second;)
            above = above.parent_path();
    }
    std::error_code unreadable;
    for (const Path& each : folders) {
        for (const auto& entry : std::filesystem::directory_iterator(real / each, unreadable)) {
            if (is_directory(entry.symlink_status()) &&
                std::filesystem::is_empty(entry, unreadable))
                listing.files.insert(each / entry.path().filename());
        }
    }
    return {listing.files.begin(), listing.files.end()};
}

} // namespace lathe
