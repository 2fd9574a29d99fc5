#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// Sends the files of this machine that one call's job names, and puts the user's own paths back
/// into what the server answers. It does nothing for a workspace on this machine.
class JobUpload {
public:
    /// Only a launch gives a program its whole working directory, in a copy of its own.
    enum class Purpose { Check, Launch };

    JobUpload(Workspace& workspace, Purpose purpose, Progress progress)
        : m_workspace(workspace), m_purpose(purpose), m_progress(std::move(progress))
    {
    }

    /// The job with the server's copies in place of its local paths.
    Job uploaded(const Job& job);
    /// Adds substitutes for those of `settings` that name paths, when they are applied to `job`.
    void addSubstitutes(const Job& job, const std::vector<std::string>& settings,
                        LaunchRequest& request);

    /// For a command whose directory is uploaded, the state of its repository, which is not.
    std::optional<Checkout> checkoutOf(const Job& job) const;

    /// A job from the server with the user's paths for the copies, and all other paths marked.
    Job restored(const Job& job) const;
    Message restored(const Message& message) const;
    /// What a check has found that works here but will not on the server.
    const std::vector<Message>& warnings() const { return m_warnings; }

    /// Returns what `call` returns. If it is refused, its message names the user's paths, and the
    /// working directories that were made for it are removed.
    template <typename Call>
    auto around(const Call& call)
    {
        try {
            return call();
        } catch (const InputError& error) {
            discardCopies();
            throw error.reworded(restored(error.message()));
        }
    }

private:
    std::string copyOf(const Job& job, const OptionInfo& option, const std::string& path);
    /// For an option that mayBePath. Text with a placeholder is left for the server to fill in.
    std::string copyIfPath(const std::string& text, const Path& directory);
    void discardCopies();

    Workspace& m_workspace;
    Purpose m_purpose;
    Progress m_progress;
    std::map<std::string, std::string> m_copies; ///< by local path
    std::vector<Path> m_privateTrees;
    std::vector<Message> m_warnings;
};

/// Whether any of the job's paths is on the workspace's machine.
bool namesRemotePaths(const Job& job);

} // namespace lathe
