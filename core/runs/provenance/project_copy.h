#pragma once

#include "runs/provenance/code_snapshot.h"
#include "runs/run_folder.h"

namespace lathe {

/// Lets a command execute the code of its launch after the project has been edited. The copy
/// mirrors the file system from its root: it has the snapshot's files, and links to everything
/// beside and above them. So data is read, and existing folders are written, where they are.
class ProjectCopy {
public:
    /// `directory` is the job's. Throws InputError if the run's snapshot cannot be read.
    ProjectCopy(const RunFolder& run, const Path& directory);

    /// Whether the run has a copy that has not been dissolved.
    static bool isInUse(const RunFolder& run);

    /// The files of the snapshot that are now different or gone.
    std::vector<std::string> changedFiles() const;
    /// The values that the snapshot leaves out, as far as they can be found.
    std::vector<std::string> secrets() const;

    /// Makes the copy. Throws InputError if a secret that the code had is no longer there.
    void create() const;
    /// The place in the copy of a file of the snapshot, or of a folder with some. Any other path is
    /// returned as it is.
    Path placeOf(const Path& path) const;

    /// If there is a copy, moves what the program has made in it to where it would be had the
    /// program run in the project. The copy becomes a link to the project, since the program may
    /// have stored paths into it. Returns the files that were kept in the run's output instead,
    /// since they would have replaced newer ones.
    std::vector<Path> dissolve() const;

private:
    class Linker;
    class Mover;

    /// Ahead of a link's absolute target, this marks it as Lathe's stand-in for that file.
    static constexpr std::string_view standInMark = "/.";
    /// Likewise for the copy's form of one of the project's own links to its code.
    static constexpr std::string_view aliasMark = "/./.";

    Path copyOf(const Path& path) const { return m_mirror / path.relative_path(); }
    /// A path as the snapshot names it; "" for one outside the project.
    std::string nameOf(const Path& path) const;
    /// What a file of the snapshot held, with its secrets. Nothing if they are gone.
    std::optional<std::string> launchedText(const std::string& name) const;
    bool holdsCode(const std::string& folder) const;
    /// Nothing for a file that is missing or too large to be code.
    static std::optional<std::string> codeTextAt(const Path& file);
    static std::vector<Path> entriesOf(const Path& folder);
    /// The file that exists from the making of the copy until it is dissolved.
    static Path startMarkOf(const RunFolder& run) { return run.projectCopy() / "started"; }
    void linkOthers() const;

    RunFolder m_run;
    Path m_directory;
    Path m_root;   ///< of the project
    Path m_mirror; ///< what stands for "/"
    std::string m_commit;
    CodeSnapshot m_snapshot;
};

/// Does what is left to do once a command's program has ended, however it ended: keeps the logs
/// that it wrote, and dissolves its copy of the project. Problems go to the run's log.
void settleProgramFiles(const RunFolder& run);

} // namespace lathe
