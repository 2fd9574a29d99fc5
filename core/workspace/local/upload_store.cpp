#include "workspace/local/upload_store.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/wire/wire.h"
#include "models/hub/hub_cache.h"
#include "scheduler/machine_facts.h"
#include "scheduler/workspace_folder.h"
#include "system/file_lock.h"
#include "workspace/api/file_transfer.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lathe {
namespace {

constexpr std::string_view privatePrefix = "work-";

/// Only this user may enter it. Who else can read a file is decided in the trees that name it.
void createContentsFolder(const Path& workspace, const Path& contents)
{
    if (pathExists(contents))
        return;
    createWorkspaceFolder(workspace);
    createFolders(contents.parent_path());
    if (mkdir(contents.c_str(), S_IRWXU) != 0 && errno != EEXIST)
        throw systemError("Cannot create", contents);
}

Path placeIn(const Path& folder, const Path& name)
{
    WireReader::require(std::all_of(name.begin(), name.end(), isPlainFileName));
    return folder / name;
}

std::string folderNameOf(const UploadedTree& tree)
{
    using enum UploadedTree::Use;
    Hasher hasher;
    hasher.addField(tree.key).addField(std::to_string(geteuid()));
    if (tree.use == Shared) {
        std::map<Path, std::string> files;
        for (const UploadedFile& file : tree.files)
            files[file.name] = encoded(std::tie(file.hash, file.linkTarget, file.permissions));
        hasher.addField(encoded(std::tie(files, tree.folders, tree.isClosed)));
    }
    return std::string(tree.use == Private  ? privatePrefix
                       : tree.use == Mirror ? "logs-"
                                            : "") +
           hasher.finish().substr(0, 20);
}

void writeUploadedFile(const Path& content, const UploadedFile& file, UploadedTree::Use use,
                       const Path& target)
{
    using std::filesystem::perms;
    const auto has = [&](perms wanted) { return (file.permissions & wanted) != perms::none; };
    const bool isSecret = !has(perms::others_read);
    if (use == UploadedTree::Use::Shared && !isSecret && !has(perms::owner_exec))
        return linkOrCopyFile(content, target);
    if (const FileStamp old = FileStamp::of(target);
        old.inode != 0 && old.modified == file.modified && old.size == FileStamp::of(content).size)
        return;
    // The copy is made beside its content, where nobody else can open it before it has its mode.
    const Path copy = content.native() + "." + std::to_string(gettid());
    copyFile(content, copy);
    perms mode = std::filesystem::status(copy).permissions();
    if (has(perms::owner_exec))
        mode |= static_cast<perms>((static_cast<unsigned>(mode) & 0444) >> 2);
    std::filesystem::permissions(copy, isSecret ? mode & perms::owner_all : mode);
    const timespec modified{file.modified / 1'000'000'000, file.modified % 1'000'000'000};
    if (const std::array times{modified, modified}; use == UploadedTree::Use::Mirror)
        utimensat(AT_FDCWD, copy.c_str(), times.data(), 0);
    renamePath(copy, target, Sync::No);
}

} // namespace

Path UploadStore::contentFile(const std::string& hash) const
{
    WireReader::require(isHexName(hash, 64));
    return folder() / ("contents-" + std::to_string(geteuid())) / hash;
}

std::uint64_t UploadStore::receive(const UploadPiece& piece) const
{
    const Path content = contentFile(piece.hash);
    const auto isWhole = [&] {
        return pathExists(content) && FileStamp::of(content).size == piece.size;
    };
    if (isWhole())
        return piece.size;
    const Path partialFile = content.native() + ".partial";
    if (piece.bytes.empty() && piece.size > 0) {
        // The last byte is asked for again, since its arrival is what has the hash checked.
        return std::min(FileStamp::of(partialFile).size, piece.size - 1);
    }
    createContentsFolder(m_workspace, content.parent_path());
    // The server of a link that has failed may still be writing.
    const FileLock lock = FileLock::acquire(content.parent_path() / ".lock", 600);
    if (isWhole())
        return piece.size;
    File partial = File::openToUpdate(partialFile);
    if (partial.size() >= piece.size)
        partial.truncate(std::max<std::uint64_t>(piece.size, 1) - 1);
    if (piece.offset != partial.size())
        return partial.size();
    if (const std::uint64_t free = freeBytesAt(content); piece.size - piece.offset > free)
        throw InputError(msg("An upload needs %1 more, but the disk of %2 is full: it has %3 free. "
                             "Free some room, or choose a workspace on another disk.",
                             formatBytes(piece.size - piece.offset), m_workspace,
                             formatBytes(free)));
    partial.writeAt(piece.offset, piece.bytes);
    if (partial.size() < piece.size)
        return partial.size();
    if (Hasher().addFile(partialFile).finish() != piece.hash) {
        std::filesystem::remove(partialFile);
        throw InputError(msg("A file changed while it was being uploaded. Try again."));
    }
    partial.sync();
    renamePath(partialFile, content, Sync::No);
    return piece.size;
}

Path UploadStore::contentOf(const std::string& hash) const
{
    Path content = contentFile(hash);
    if (!pathExists(content))
        throw InputError(
            msg("A file has gone from %1 since it was uploaded. Try again.", folder()));
    return content;
}

void UploadStore::removeContent(const std::string& hash) const
{
    std::filesystem::remove(contentFile(hash));
}

void UploadStore::writeTree(const UploadedTree& tree, const Path& folder,
                            const Progress& progress) const
{
    createFolders(folder);
    if (tree.isClosed)
        std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
    for (const Path& name : tree.folders)
        createFolders(placeIn(folder, name));
    for (const UploadedFile& file : tree.files) {
        progress.throwIfStopped();
        const Path target = placeIn(folder, file.name);
        createFolders(target.parent_path());
        if (file.linkTarget.empty())
            writeUploadedFile(contentOf(file.hash), file, tree.use, target);
    }
    // Links come last, so that no file is written through one.
    for (const UploadedFile& file : tree.files) {
        const Path link = folder / file.name;
        if (!file.linkTarget.empty() && symlink(file.linkTarget.c_str(), link.c_str()) != 0)
            throw systemError("Cannot create", link);
    }
}

Path UploadStore::place(const UploadedTree& tree, const Progress& progress) const
{
    using enum UploadedTree::Use;
    Path target = folder() / folderNameOf(tree);
    const auto isInPlace = [&] {
        return pathExists(target) && std::ranges::all_of(tree.files, [&](const UploadedFile& file) {
                   return tree.use == Private ||
                          (tree.use == Shared && pathExists(target / file.name));
               });
    };
    if (isInPlace())
        return target;
    createWorkspaceFolder(m_workspace);
    createFolders(folder());
    const FileLock lock = FileLock::acquire(folder() / (".lock-" + std::to_string(geteuid())), 600);
    if (tree.use == Mirror) {
        writeTree(tree, target, progress);
    } else if (!isInPlace()) {
        PendingFolder pending(target);
        writeTree(tree, pending.path(), progress);
        pending.commit();
    }
    return target;
}

void UploadStore::discard(const Path& tree) const
{
    WireReader::require(tree.parent_path() == folder() &&
                        tree.filename().native().starts_with(privatePrefix));
    removeFolder(tree);
}

} // namespace lathe
