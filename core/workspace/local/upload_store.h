#pragma once

#include "workspace/api/uploads.h"

namespace lathe {

/// The workspace's uploads folder. Each content is kept once, under its hash, and trees give it
/// names. Threads and processes may use it at once.
class UploadStore {
public:
    explicit UploadStore(Path workspace) : m_workspace(std::move(workspace)) {}

    /// Returns how many bytes of the file have arrived. All of them have only if the hash agrees.
    std::uint64_t receive(const UploadPiece& piece) const;
    /// The file that holds a content which has arrived whole. Throws InputError for any other.
    Path contentOf(const std::string& hash) const;
    /// Trees that hold the content keep it.
    void removeContent(const std::string& hash) const;
    /// Puts the tree's files into `folder`, as hard links where it can and the tree is Shared.
    void writeTree(const UploadedTree& tree, const Path& folder, const Progress& progress) const;

    Path place(const UploadedTree& tree, const Progress& progress) const;
    void discard(const Path& tree) const;

private:
    Path folder() const { return m_workspace / "uploads"; }
    Path contentFile(const std::string& hash) const;

    Path m_workspace;
};

} // namespace lathe
