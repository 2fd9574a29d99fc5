#pragma once

#include "widgets/common/run_feed.h"
#include "workspace/ssh/ssh_workspace.h"

#include <future>
#include <map>

namespace lathe {

/// A workspace's name in menus and titles, such as "gpubox", "me@gpubox:~/work" or "~/runs".
QString workspaceTitle(const WorkspaceAddress& address);

/// The key in QSettings for something that holds only for this workspace, such as a path.
QString workspaceSettingKey(const Workspace& workspace, const QString& group, const QString& name);

/// A workspace that is in use. Its runs are polled for as long as someone holds it. It belongs to
/// the GUI thread, so background work captures workspace() instead.
class OpenWorkspace : public QObject {
    Q_OBJECT

public:
    OpenWorkspace(WorkspaceAddress address, ServerWorkspace opened);

    const WorkspaceAddress& address() const { return m_address; }
    const std::shared_ptr<Workspace>& workspace() const { return m_opened.workspace; }
    RunFeed* feed() { return &m_feed; }

    /// A workspace on this machine is always Connected.
    LinkStatus status() const { return m_opened.link ? m_opened.link->status() : LinkStatus(); }
    /// Tries to reconnect now, if the link is down.
    void retry();

signals:
    void statusChanged();

private:
    WorkspaceAddress m_address;
    ServerWorkspace m_opened;
    RunFeed m_feed;
};

/// A prompt of ssh that waits for the user. Dropping it without an answer declines it.
struct PendingPrompt {
    WorkspaceAddress address;
    SshPrompt prompt;
    std::promise<std::optional<std::string>> answer;
    /// Expires when ssh no longer waits for the answer.
    std::weak_ptr<void> waiter;
};

/// The workspaces that the window remembers, and those that it has opened. A server's link stays
/// open until its workspace is forgotten, so that switching back needs no second login.
class WorkspaceList : public QObject {
    Q_OBJECT

public:
    using Handle = std::shared_ptr<OpenWorkspace>;

    /// `programs` is the folder with lathe and lathe-worker.
    explicit WorkspaceList(Path programs);
    /// Closes every link, which ends the calls that wait for one.
    ~WorkspaceList() override;

    /// Every workspace that has been opened and not forgotten, the last current one first.
    static std::vector<WorkspaceAddress> remembered();
    /// Drops it from remembered(), and closes its link unless it is in use. Its runs stay.
    void forget(const WorkspaceAddress& address);

    /// Opens a workspace through `work`, whose signals give the progress and the error, as for
    /// Banner::follow(). ssh's prompts become dialogs. `done` is called at once if it is open.
    void open(const WorkspaceAddress& address, Background& work,
              const std::function<void(const Handle&)>& done);
    /// Opens a folder of this machine at once. Throws InputError.
    Handle openLocal(const Path& folder);
    /// The workspace, if it is open already; else null.
    Handle find(const WorkspaceAddress& address);
    /// The workspaces that someone holds.
    std::vector<Handle> inUse() const;

    /// The workspace that the pages show. It is null only while there are no pages.
    const Handle& current() const { return m_current; }
    void setCurrent(Handle workspace);

signals:
    /// remembered() or current() has changed.
    void changed();
    /// The link of a workspace that is in use has failed, or is back.
    void statusChanged();
    void prompted(const std::shared_ptr<lathe::PendingPrompt>& prompt);

private:
    struct Entry {
        ServerWorkspace opened; ///< without a link for a folder of this machine
        std::weak_ptr<OpenWorkspace> handle;
    };

    ConnectOptions connectOptions(const WorkspaceAddress& address);
    Handle adopt(const WorkspaceAddress& address, const ServerWorkspace& opened);
    void takeStatus(const WorkspaceAddress& address);
    void takePrompt(const std::shared_ptr<PendingPrompt>& prompt);
    void remember(const std::vector<WorkspaceAddress>& addresses);

    Path m_programs;
    std::map<std::string, Entry> m_entries; ///< by the address's text
    Handle m_current;
    std::vector<Handle> m_stopping; ///< left while a stop was waiting, and in use until it is sent
};

} // namespace lathe
