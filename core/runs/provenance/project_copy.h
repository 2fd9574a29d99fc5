#pragma once

#include "runs/provenance/code_snapshot.h"
#include "runs/run_folder.h"

namespace lathe {

/// Lets a command execute the code of its launch after the project has been edited. The copy has
/// the snapshot's files, and a link to each of the project's other files and folders, so data is
/// read, and existing folders are written, where they are.
class ProjectCopy {
public:
    /// `directory` is the job's. Throws InputError if the run's snapshot cannot be read.
    ProjectCopy(const RunFolder& run, const Path& directory);

    /// The files of the snapshot that are now different or gone.
    std::vector<std::string> changedFiles() const;

    /// Makes the copy. Throws InputError if a secret that the code had is no longer there.
    void create() const;
    /// The place in the copy of a file of the snapshot, or of a folder with some. Any other path is
    /// returned as it is.
    Path placeOf(const Path& path) const;

    /// If there is a copy, moves what the program has made in it to the project, as if it had run
    /// there, and removes it. Returns the files that were kept in the run's output instead, since
    /// they would have replaced the user's edits.
    std::vector<Path> dissolve() const;

private:
    /// What a file of the snapshot held, with its secrets. Nothing if they are gone.
    std::optional<std::string> launchedText(const std::string& name) const;
    bool holdsCode(const Path& folder) const;
    void linkOthers(const Path& folder) const;
    void moveBack(const Path& folder, std::vector<Path>& kept) const;

    RunFolder m_run;
    Path m_root; ///< of the project
    Path m_copy;
    CodeSnapshot m_snapshot;
};

/// Does what is left to do once a command's program has ended, however it ended: keeps the logs
/// that it wrote, and dissolves its copy of the project. Problems go to the run's log.
void settleProgramFiles(const RunFolder& run);

} // namespace lathe
