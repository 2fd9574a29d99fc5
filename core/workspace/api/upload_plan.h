#pragma once

#include "workspace/api/uploads.h"

namespace lathe {

/// The files of this machine that a given path stands for. In the tree they keep their whole paths,
/// from which a run takes its default name, and by which a setting names a single file.
struct UploadPlan {
    static constexpr std::size_t mostFiles = 20'000;
    static constexpr std::uint64_t mostProjectBytes = 4'000'000'000;

    Path source; ///< the file or the folder
    Path name;   ///< its place in the tree
    Path inside; ///< what followed it in the given path, such as a workbook's sheet
    bool isFolder = false;
    std::vector<LocalFile> files;
    std::vector<Path> emptyFolders; ///< their places in the tree

    // Each of these throws InputError if there is nothing at the path.

    /// A table: a file, or the parts in a folder.
    static UploadPlan ofTable(const Path& path);
    /// A model, a tokenizer, a corpus, token data or a sidecar, with the files that are read along
    /// with it. Nothing is sent of a folder that is none of these.
    static UploadPlan ofArtifact(const Path& path);
    /// A program's working directory, less what Git ignores.
    static UploadPlan ofProject(const Path& folder, const Progress& progress);
    /// The logs of metrics in a folder and below it, with their hyperparameters.
    static UploadPlan ofLogs(const Path& path, const Progress& progress);

    /// Uploads the files, and returns where `source` then is on the workspace's machine.
    Path send(Workspace& workspace, UploadedTree::Use use, const std::string& key,
              const Progress& progress) const;
};

/// A key that no other Private tree, and no other request, has.
std::string randomToken();

} // namespace lathe
