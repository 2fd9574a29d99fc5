#include "widgets/common/workspace_list.h"

#include "widgets/common/controls.h"
#include "workspace/open_workspace.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDir>
#include <QPointer>
#include <QSettings>
#include <QThreadPool>

namespace lathe {
namespace {

constexpr const char* rememberedWorkspacesKey = "workspaces/remembered";
constexpr int mostRememberedWorkspaces = 20;

WorkspaceAddress withAbsoluteFolder(WorkspaceAddress address)
{
    if (!address.isRemote())
        address.folder = QDir::cleanPath(fromStd(resolvePath(address.folder, "."))).toStdString();
    return address;
}

/// Ending ssh may take a moment, which the GUI thread does not have.
void closeInBackground(const ServerWorkspace& opened)
{
    if (opened.link)
        QThreadPool::globalInstance()->start([opened] { opened.link->close(); });
}

std::optional<std::string> awaitPromptAnswer(std::future<std::optional<std::string>>& answer,
                                             const Progress& progress)
{
    while (answer.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (progress.stopRequested && progress.stopRequested())
            return std::nullopt;
    }
    try {
        return answer.get();
    } catch (const std::future_error&) {
        return std::nullopt; // the prompt was dropped without an answer
    }
}

} // namespace

QString workspaceTitle(const WorkspaceAddress& address)
{
    QString folder = fromStd(address.folder);
    if (!address.isRemote()) {
        const QString home = QDir::homePath();
        return folder.startsWith(home + '/') ? "~" + folder.sliced(home.size()) : folder;
    }
    QString title =
        fromStd(address.user.empty() ? address.host : address.user + "@" + address.host);
    if (address.port != 0)
        title += ":" + QString::number(address.port);
    return folder.isEmpty() ? title : title + ":" + folder;
}

QString workspaceSettingKey(const Workspace& workspace, const QString& group, const QString& name)
{
    const QByteArray place =
        QByteArray::fromStdString(workspace.host() + ":" + workspace.location().string());
    return group + "/" +
           QCryptographicHash::hash(place, QCryptographicHash::Sha256).toHex().left(16) + "/" +
           name;
}

OpenWorkspace::OpenWorkspace(WorkspaceAddress address, ServerWorkspace opened)
    : m_address(std::move(address)), m_opened(std::move(opened)), m_feed(m_opened.workspace)
{
}

void OpenWorkspace::retry()
{
    if (status().state != LinkStatus::State::Connected)
        m_opened.link->retry();
}

WorkspaceList::WorkspaceList(Path programs) : m_programs(std::move(programs)) {}

WorkspaceList::~WorkspaceList()
{
    for (const auto& [text, entry] : m_entries) {
        if (entry.opened.link)
            entry.opened.link->close();
    }
}

std::vector<WorkspaceAddress> WorkspaceList::remembered()
{
    std::vector<WorkspaceAddress> addresses;
    for (const QString& text : QSettings().value(rememberedWorkspacesKey).toStringList()) {
        try {
            addresses.push_back(WorkspaceAddress::parse(text.toStdString()));
        } catch (const InputError&) {
            continue; // the settings file was edited by hand
        }
    }
    return addresses;
}

void WorkspaceList::remember(const std::vector<WorkspaceAddress>& addresses)
{
    QStringList texts;
    for (const WorkspaceAddress& address : addresses)
        texts << fromStd(address.text());
    texts.removeDuplicates();
    QSettings().setValue(rememberedWorkspacesKey, texts.mid(0, mostRememberedWorkspaces));
    emit changed();
}

void WorkspaceList::forget(const WorkspaceAddress& address)
{
    const auto entry = m_entries.find(address.text());
    if (entry != m_entries.end() && entry->second.handle.expired()) {
        closeInBackground(entry->second.opened);
        m_entries.erase(entry);
    }
    std::vector<WorkspaceAddress> addresses = remembered();
    std::erase(addresses, address);
    remember(addresses);
}

void WorkspaceList::open(const WorkspaceAddress& address, Background& work,
                         const std::function<void(const Handle&)>& done)
{
    const WorkspaceAddress place = withAbsoluteFolder(address);
    if (const Handle known = find(place)) {
        work.cancel();
        return done(known);
    }
    work.run(
        [place, programs = m_programs,
         options = connectOptions(place)](const Progress& progress) -> ServerWorkspace {
            if (!place.isRemote())
                return {openWorkspace(place.folder, programs)};
            progress.report({msg("Connecting to %1", place.host)});
            return connectToServer(place, programs, options, progress);
        },
        [this, place, done](const ServerWorkspace& opened) { done(adopt(place, opened)); });
}

WorkspaceList::Handle WorkspaceList::openLocal(const Path& folder)
{
    const WorkspaceAddress address = withAbsoluteFolder({.folder = folder});
    return adopt(address, {openWorkspace(address.folder, m_programs)});
}

WorkspaceList::Handle WorkspaceList::adopt(const WorkspaceAddress& address,
                                           const ServerWorkspace& opened)
{
    if (!m_entries.try_emplace(address.text(), Entry{opened}).second)
        closeInBackground(opened);
    Handle handle = find(address);
    std::vector<WorkspaceAddress> addresses = remembered();
    addresses.push_back(address);
    remember(addresses);
    return handle;
}

WorkspaceList::Handle WorkspaceList::find(const WorkspaceAddress& address)
{
    const auto entry = m_entries.find(address.text());
    if (entry == m_entries.end())
        return nullptr;
    Handle handle = entry->second.handle.lock();
    if (!handle) {
        handle = std::make_shared<OpenWorkspace>(address, entry->second.opened);
        entry->second.handle = handle;
        handle->retry();
    }
    return handle;
}

std::vector<WorkspaceList::Handle> WorkspaceList::inUse() const
{
    std::vector<Handle> handles;
    for (const auto& [text, entry] : m_entries) {
        if (Handle handle = entry.handle.lock())
            handles.push_back(std::move(handle));
    }
    return handles;
}

void WorkspaceList::setCurrent(Handle workspace)
{
    if (m_current && !m_current->feed()->waitingStops().empty()) {
        m_stopping.push_back(m_current);
        const auto release = [this] {
            std::erase_if(m_stopping,
                          [](const Handle& left) { return left->feed()->waitingStops().empty(); });
        };
        connect(m_current->feed(), &RunFeed::waitingStopsChanged, this, release,
                Qt::QueuedConnection);
    }
    m_current = std::move(workspace);
    std::vector<WorkspaceAddress> addresses = remembered();
    if (m_current)
        addresses.insert(addresses.begin(), m_current->address());
    remember(addresses);
}

ConnectOptions WorkspaceList::connectOptions(const WorkspaceAddress& address)
{
    // Runs `action` on the GUI thread, if this list still exists by then.
    const auto post = [list = QPointer(this)](const std::function<void(WorkspaceList&)>& action) {
        QMetaObject::invokeMethod(
            QCoreApplication::instance(),
            [list, action] {
                if (list)
                    action(*list);
            },
            Qt::QueuedConnection);
    };
    const auto answerPrompt = [post, address](const SshPrompt& prompt, const Progress& progress) {
        const auto waiter = std::make_shared<bool>();
        auto pending = std::make_shared<PendingPrompt>(PendingPrompt{address, prompt, {}, waiter});
        auto answer = pending->answer.get_future();
        post([pending = std::move(pending)](WorkspaceList& list) { list.takePrompt(pending); });
        return awaitPromptAnswer(answer, progress);
    };
    return {answerPrompt, [post, address](const LinkStatus&) {
                post([address](WorkspaceList& list) { list.takeStatus(address); });
            }};
}

void WorkspaceList::takeStatus(const WorkspaceAddress& address)
{
    const auto entry = m_entries.find(address.text());
    if (const Handle handle = entry == m_entries.end() ? nullptr : entry->second.handle.lock()) {
        emit handle->statusChanged();
        emit statusChanged();
    }
}

void WorkspaceList::takePrompt(const std::shared_ptr<PendingPrompt>& prompt)
{
    // A workspace that nobody is looking at is not worth a password. It asks when it is next used.
    const auto entry = m_entries.find(prompt->address.text());
    if (entry == m_entries.end() || !entry->second.handle.expired())
        emit prompted(prompt);
}

} // namespace lathe
