#pragma once

#include "runs/provenance/code_snapshot.h"
#include "runs/run_folder.h"

namespace lathe {

/// Lets a command execute the code of its launch after the project has been edited. The files that
/// have changed are unpacked into the run's folder, and redirect_module/ gives them to
/// the program under their own names. Nothing in the project is touched.
class LaunchTimeFiles {
public:
    /// `directory` is the job's. Throws InputError if the run's snapshot cannot be read.
    LaunchTimeFiles(const RunFolder& run, const Path& directory);

    /// The files of the snapshot that are now different or gone.
    std::vector<std::string> changedFiles() const;
    /// The values that the snapshot leaves out, as far as they can be found.
    std::vector<std::string> secrets() const;

    /// Unpacks those files. Throws InputError if a secret that one had is no longer there.
    void unpack(const std::vector<std::string>& names) const;

private:
    /// What a file of the snapshot held, with its secrets. Nothing if they are gone.
    std::optional<std::string> launchedText(const std::string& name) const;

    RunFolder m_run;
    Path m_root; ///< of the project
    std::string m_commit;
    CodeSnapshot m_snapshot;
};

/// Does what is left to do once a command's program has ended, however it ended: keeps the logs
/// that it wrote, and removes its launch-time files. One that it has written goes to the run's
/// output. Problems go to the run's log.
void settleProgramFiles(const RunFolder& run);

} // namespace lathe
