#include "runs/provenance/checkout.h"

#include "base/strings.h"
#include "runs/provenance/code_secrets.h"
#include "system/projects/program_output.h"
#include "system/projects/project_files.h"

#include <algorithm>
#include <fstream>

namespace lathe {
namespace {

constexpr std::size_t mostDiffBytes = 2'000'000;
constexpr std::size_t mostFilesInADiff = 200;

/// Whether a file is one of Lathe's jobs, which a run records anyway.
bool isJobFile(const Path& file)
{
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        if (line.starts_with("job:") || line.find("\"job\":") != line.npos)
            return true;
    }
    return false;
}

class Repository {
public:
    Repository(Path folder, const Progress& progress)
        : m_folder(std::move(folder)), m_progress(progress)
    {
    }

    /// The first line that a command prints; "" if it fails.
    std::string line(const std::vector<std::string>& words) const
    {
        const ProgramOutput output = runGit(m_folder, words, m_progress);
        return output.status == 0 ? output.text.substr(0, output.text.find('\n')) : "";
    }

    std::vector<std::string> names(const std::vector<std::string>& words) const
    {
        std::vector<std::string> found = splitAt(runGit(m_folder, words, m_progress).text, '\0');
        std::erase(found, "");
        return found;
    }

    /// The sources and configuration files that Git neither tracks nor ignores.
    std::vector<std::string> untrackedSources() const
    {
        std::vector<std::string> words{"ls-files", "-z", "--others", "--exclude-standard"};
        for (const std::string& pattern : foreignCodePatterns())
            words.push_back("--exclude=" + pattern);
        std::vector<std::string> found = names(words);
        std::erase_if(found, [&](const std::string& name) {
            const CodeKind kind = codeKindOf(name);
            return kind > CodeKind::Configuration ||
                   (kind == CodeKind::Configuration && isJobFile(m_folder / name));
        });
        return found;
    }

    /// One file's part of the patch. Empty for a file that must not be stored.
    std::string diffOf(const std::string& name, bool isTracked, const KnownSecrets& secrets) const
    {
        const CodeKind kind = codeKindOf(name);
        if (kind == CodeKind::Secret)
            return {};
        std::vector<std::string> words{"--literal-pathspecs", "diff",       "--no-ext-diff",
                                       "--no-textconv",       "--no-color", "--src-prefix=a/",
                                       "--dst-prefix=b/"};
        words.insert(words.end(), {isTracked ? "HEAD" : "--no-index", "--"});
        if (!isTracked)
            words.emplace_back("/dev/null");
        words.push_back(name);
        const ProgramOutput output = runGit(m_folder, words, m_progress, {.bytes = mostDiffBytes});
        // A patch may show a part of a private key without the line that names it.
        const Path file = m_folder / name;
        const bool isStorable =
            isStorableCode(output.text) &&
            (!std::filesystem::is_regular_file(file) ||
             (FileStamp::of(file).size <= largestCodeFile && isStorableCode(readFile(file))));
        return output.status >= 0 && isStorable ? withoutCodeSecrets(output.text, kind, secrets)
                                                : "";
    }

private:
    Path m_folder;
    const Progress& m_progress;
};

} // namespace

Checkout Checkout::of(const Path& folder, const KnownSecrets& secrets, const Progress& progress)
{
    Checkout checkout{.root = std::filesystem::canonical(folder)};
    const Path top = Repository(folder, progress).line({"rev-parse", "--show-toplevel"});
    if (top.empty() || holdsHomeFolder(top) ||
        (top != checkout.root &&
         runGit(folder, {"check-ignore", "--quiet", "."}, progress).status == 0))
        return checkout;
    const Repository repository(checkout.root = top, progress);
    for (const std::string& name : repository.names({"ls-files", "-z", "--recurse-submodules"}))
        checkout.tracked.emplace_back(name);
    std::ranges::sort(checkout.tracked);
    checkout.commit = repository.line({"rev-parse", "--verify", "--quiet", "HEAD"});
    if (checkout.commit.empty())
        return checkout;
    checkout.branch = repository.line({"symbolic-ref", "--quiet", "--short", "HEAD"});
    std::vector<std::string> changed =
        repository.names({"diff", "-z", "--name-only", "--no-renames", "HEAD", "--"});
    const std::size_t tracked = changed.size();
    std::ranges::copy(repository.untrackedSources(), std::back_inserter(changed));
    checkout.isDirty = !changed.empty();
    for (std::size_t i = 0; i < std::min(changed.size(), mostFilesInADiff); ++i) {
        if (const std::string part = repository.diffOf(changed[i], i < tracked, secrets);
            checkout.diff.size() + part.size() <= mostDiffBytes)
            checkout.diff += part;
    }
    return checkout;
}

Checkout Checkout::narrowedTo(const Path& folder) const
{
    Checkout narrowed{commit, branch, isDirty, diff};
    const Path real = std::filesystem::canonical(folder);
    for (const Path& file : tracked) {
        if (isInside(root / file, real))
            narrowed.tracked.push_back((root / file).lexically_relative(real));
    }
    return narrowed;
}

const std::vector<std::string>& foreignCodePatterns()
{
    static const std::vector<std::string> patterns{
        "site-packages/", "node_modules/", "__pycache__/", ".ipynb_checkpoints/", ".venv/", "venv/",
        ".conda/",        "wandb/",        "mlruns/",      ".provenance/",        ".work/"};
    return patterns;
}

} // namespace lathe
