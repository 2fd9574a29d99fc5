#include "workspace/api/project_files.h"

#include "base/strings.h"
#include "system/process.h"

#include <poll.h>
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
        std::vector<std::string> command{"/usr/bin/env", "git", "-C",
                                         folder,         "-c",  "core.fsmonitor=false"};
        command.insert(command.end(), words.begin(), words.end());
        Environment environment = currentEnvironment();
        for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})
            environment.erase(name);
        auto [ours, theirs] = makeChannel();
        ChildProcess child(command, {{STDOUT_FILENO, theirs.number()}}, environment);
        theirs = {};
        std::string text;
        std::size_t count = 0;
        for (std::array<char, 1 << 16> block{};;) {
            progress.throwIfStopped();
            if (pollfd watched{ours.number(), POLLIN, 0}; poll(&watched, 1, 100) <= 0)
                continue;
            const ssize_t got = read(ours.number(), block.data(), block.size());
            if (got <= 0)
                break;
            text.append(block.data(), static_cast<std::size_t>(got));
            requireFew(count += std::count(block.begin(), block.begin() + got, '\0'));
        }
        const ChildProcess::Exit exit = child.wait();
        return {exit.signal != 0 ? -1 : exit.status, splitAt(text, '\0')};
    }

    GitAnswer listed(const Path& folder) const
    {
        const std::vector<std::string> list{"ls-files", "-z", "--cached", "--others",
                                            "--exclude-standard"};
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

std::vector<Path> projectFiles(const Path& folder, std::size_t most, const Progress& progress)
{
    const Path real = std::filesystem::canonical(folder);
    const Path home = std::filesystem::weakly_canonical(resolvePath("~", "/"));
    if (!home.lexically_relative(real).native().starts_with(".."))
        throw InputError(msg(
            "The working directory %1 would be sent to the server, with all of your home folder. "
            "Set directory to the project's own folder, or to a remote: one.",
            folder));
    ProjectListing listing{real, most, progress};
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
