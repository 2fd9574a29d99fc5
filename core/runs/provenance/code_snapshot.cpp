#include "runs/provenance/code_snapshot.h"

#include "base/numbers.h"
#include "runs/provenance/code_secrets.h"
#include "system/projects/project_files.h"

#include <set>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

namespace lathe {
namespace {

/// How many files may be listed to find the code among them.
constexpr std::size_t mostProjectFiles = 500'000;

using OpenZip = std::unique_ptr<zip_t, void (*)(zip_t*)>;

std::vector<Path> codeCandidates(const Path& root, const Progress& progress)
{
    if (holdsHomeFolder(root))
        throw InputError(
            msg("%1 holds your home folder. Give the project a folder of its own.", root));
    try {
        return projectFiles(root, mostProjectFiles, progress, foreignCodePatterns());
    } catch (const InputError&) {
        throw InputError(msg("Git is missing, cannot list %1, or finds more than %2 files there "
                             "that .gitignore does not list.",
                             root, mostProjectFiles));
    }
}

} // namespace

CodeSnapshot CodeSnapshot::take(const Checkout& checkout, const Path& workspace,
                                const KnownSecrets& secrets, const Progress& progress)
{
    const Path& root = checkout.root;
    const Path own = std::filesystem::weakly_canonical(workspace);
    const auto isLathes = [&](const Path& file) {
        return isInside(own, root) &&
               (own == root ? isInside(file, own / "runs") : isInside(file, own));
    };
    const std::vector<Path> candidates = codeCandidates(root, progress);
    std::set<Path> environments;
    for (const Path& name : candidates) {
        if (name.filename() == "pyvenv.cfg" || name.parent_path().filename() == "conda-meta")
            environments.insert(
                (name.filename() == "pyvenv.cfg" ? name : name.parent_path()).parent_path());
    }
    environments.erase(Path()); // the project's own code may lie in one
    const auto isInstalled = [&](const Path& name) {
        return std::ranges::any_of(environments,
                                   [&](const Path& folder) { return isInside(name, folder); });
    };
    // Sources come first, so that tracked data cannot crowd them out.
    std::multimap<CodeKind, Path> wanted;
    for (const Path& name : candidates) {
        const CodeKind kind = codeKindOf(name);
        if (!isLathes(root / name) && !isInstalled(name) &&
            (kind < CodeKind::Other ||
             (kind == CodeKind::Other &&
              (!name.has_extension() || std::ranges::binary_search(checkout.tracked, name)))))
            wanted.emplace(kind, name);
    }
    CodeSnapshot snapshot;
    std::uint64_t bytes = 0;
    for (const auto& [kind, name] : wanted) {
        progress.report(
            {msg("Recording the code"), std::ssize(snapshot.files), std::ssize(wanted)});
        const Path file = root / name;
        struct stat status {};
        if (lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
            static_cast<std::uint64_t>(status.st_size) > largestCodeFile ||
            access(file.c_str(), R_OK) != 0)
            continue;
        const bool isExecutable = (status.st_mode & S_IXUSR) != 0;
        if (kind == CodeKind::Other && !isExecutable &&
            !std::ranges::binary_search(checkout.tracked, name))
            continue;
        if (snapshot.files.size() == mostFiles || (bytes += status.st_size) > mostBytes) {
            if (kind == CodeKind::Other)
                break;
            throw InputError(msg("%1 has more than %2 files or %3 of code. List what is not the "
                                 "project's own in .gitignore.",
                                 root, mostFiles, formatBytes(mostBytes)));
        }
        if (const std::string text = readFile(file); isStorableCode(text))
            snapshot.files[name] = {withoutCodeSecrets(text, kind, secrets), isExecutable};
    }
    // A link to code is stored as that code, since it may be pointed elsewhere later.
    for (const auto& [kind, name] : wanted) {
        std::error_code broken;
        if (!std::filesystem::is_symlink(root / name, broken))
            continue;
        const Path target = std::filesystem::canonical(root / name, broken);
        if (const auto linked = snapshot.files.find(target.lexically_relative(root));
            linked != snapshot.files.end() && (bytes += linked->second.text.size()) <= mostBytes)
            snapshot.files[name] = linked->second;
    }
    return snapshot;
}

CodeSnapshot CodeSnapshot::read(const Path& zip)
{
    File::openToRead(zip); // names the cause if it is missing or another user's
    const OpenZip archive(zip_open(zip.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    const auto require = [&](bool holds) {
        if (!holds)
            throw InputError(msg("%1 is damaged.", zip));
    };
    require(archive != nullptr);
    CodeSnapshot snapshot;
    std::uint64_t bytes = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive.get(), 0); ++i) {
        zip_stat_t entry{};
        zip_uint32_t attributes = 0;
        require(zip_stat_index(archive.get(), i, ZIP_FL_ENC_RAW, &entry) == 0 &&
                entry.size <= mostBytes && (bytes += entry.size) <= 2 * mostBytes &&
                zip_file_get_external_attributes(archive.get(), i, 0, nullptr, &attributes) == 0);
        const Path name = entry.name;
        require(name.is_relative() && std::count(name.begin(), name.end(), "..") == 0);
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
            zip_fopen_index(archive.get(), i, 0), zip_fclose);
        // The checksum is tested by the read that meets the end.
        std::string text(entry.size, '\0');
        char beyond = 0;
        require(stream && zip_fread(stream.get(), text.data(), text.size()) == std::ssize(text) &&
                zip_fread(stream.get(), &beyond, 1) == 0);
        snapshot.files[name] = {std::move(text), (attributes >> 16 & S_IXUSR) != 0};
    }
    return snapshot;
}

void CodeSnapshot::write(const Path& zip) const
{
    File::createPrivate(zip); // libzip keeps the mode of a file that it replaces
    OpenZip archive(zip_open(zip.c_str(), ZIP_TRUNCATE, nullptr), zip_discard);
    const auto require = [&](bool holds) {
        if (!holds)
            throw systemError("Cannot write", zip);
    };
    require(archive != nullptr);
    for (const auto& [name, file] : files) {
        zip_source_t* source =
            zip_source_buffer(archive.get(), file.text.data(), file.text.size(), 0);
        const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, 0);
        const zip_uint32_t mode = S_IFREG | (file.isExecutable ? 0755 : 0644);
        require(index >= 0 &&
                zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, 1) == 0 &&
                zip_file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX,
                                                 mode << 16) == 0);
    }
    require(zip_close(archive.get()) == 0);
    static_cast<void>(archive.release()); // zip_close() has freed it
    File::openToUpdate(zip).sync();
}

} // namespace lathe
