#include "widgets/workspaces/file_picker.h"

#include "widgets/common/theme.h"
#include "widgets/common/user_paths.h"
#include "widgets/common/workspace_list.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QFileDialog>
#include <QSettings>

namespace lathe {
namespace {

QStringList askSystemForPaths(QWidget* parent, const PathRequest& request)
{
    const QString& title = request.title;
    const QString start = fromStd(request.start);
    switch (request.kind) {
    case PathRequest::Kind::File:
        return {QFileDialog::getOpenFileName(parent, title, start, request.fileFilter)};
    case PathRequest::Kind::Files:
        return QFileDialog::getOpenFileNames(parent, title, start, request.fileFilter);
    case PathRequest::Kind::Folder:
        return {QFileDialog::getExistingDirectory(parent, title, start)};
    default:
        return {QFileDialog::getSaveFileName(parent, title, start, {}, nullptr,
                                             QFileDialog::DontConfirmOverwrite)};
    }
}

QToolButton* makeNavigationButton(const char* icon, const QString& title, const char* objectName)
{
    auto* button = new QToolButton;
    button->setIcon(iconNamed(icon));
    button->setIconSize({20, 20});
    button->setToolTip(title);
    button->setAccessibleName(title);
    button->setObjectName(objectName);
    return button;
}

/// Lists `path` if it is a folder, else the folder that it is in, else the home folder.
Listing nearestFolder(Workspace& machine, const Path& path)
{
    const PageRequest page{0, FolderList::entriesPerPage};
    for (const Path& folder : {path, path.parent_path()}) {
        try {
            if (Listing listing = machine.browse(folder, page); listing.entry.isFolder)
                return listing;
        } catch (const InputError&) {
            continue; // it is gone, or cannot be read
        }
    }
    return machine.browse("~", page);
}

} // namespace

std::vector<std::string> askForPaths(QWidget* parent, const std::shared_ptr<Workspace>& workspace,
                                     const PathRequest& request)
{
    if (!workspace->host().empty()) {
        FilePicker picker(workspace, request, parent);
        picker.exec();
        return picker.picked();
    }
    std::vector<std::string> paths;
    for (const QString& path : askSystemForPaths(parent, request)) {
        if (!path.isEmpty())
            paths.push_back(path.toStdString());
    }
    return paths;
}

std::string askForPath(QWidget* parent, const std::shared_ptr<Workspace>& workspace,
                       const PathRequest& request)
{
    const std::vector<std::string> paths = askForPaths(parent, workspace, request);
    return paths.empty() ? std::string() : paths.front();
}

FilePicker::FilePicker(std::shared_ptr<Workspace> server, PathRequest request, QWidget* parent)
    : QDialog(parent), m_workspace(std::move(server)), m_request(std::move(request))
{
    setObjectName("filePicker");
    setWindowTitle(m_request.title);
    resize(760, 540);
    m_local->setIcon(iconNamed("computer"));
    m_server->setIcon(iconNamed("server"));
    m_local->setText(" " + m_local->text());
    m_server->setText(" " + fromStd(m_workspace->host()).replace('&', "&&"));
    auto* machines = new QButtonGroup(this);
    for (QPushButton* button : {m_local, m_server}) {
        button->setCheckable(true);
        machines->addButton(button);
        connect(button, &QPushButton::clicked, this, [this] { showMachine(showsServer()); });
    }
    m_list->setFilesSelectable(!wantsFolder());
    if (m_request.kind == PathRequest::Kind::Files)
        m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    arrange();

    connect(m_path, &QLineEdit::returnPressed, this, [this] { visitTyped(Intent::Show); });
    connect(m_name, &QLineEdit::returnPressed, this, &FilePicker::choose);
    connect(m_list, &FolderList::itemPressed, m_path, [this] { m_path->setModified(false); });
    connect(m_list, &FolderList::itemActivated, this, [this] {
        const std::vector<FileEntry> entries = m_list->selectedEntries();
        if (entries.size() == 1 && entries[0].isFolder)
            visit(m_list->folder() / entries[0].name, Intent::Show);
        else if (!entries.empty())
            choose();
    });
    const auto showFailure = [this](const Failure& failure) {
        m_banner->say("error", failure.message);
    };
    connect(m_list, &FolderList::failed, this, showFailure);
    connect(&m_visiting, &Background::failed, this, showFailure);
    connect(&m_visiting, &Background::progressed, this,
            [this](const ProgressUpdate& update) { m_banner->showProgress(update, {}); });

    const std::string& start = m_request.start;
    const bool isPath = isMarkedRemote(start) || start.starts_with('/');
    if (m_request.kind == PathRequest::Kind::NewFolder)
        m_name->setText(fromStd(start));
    const bool startsOnServer =
        isPath ? isMarkedRemote(start) : QSettings().value(settingKey("onServer"), true).toBool();
    showMachine(startsOnServer && !m_request.isLocalOnly, isPath ? withoutRemoteMark(start) : "");
}

void FilePicker::arrange()
{
    QToolButton* up = makeNavigationButton("up", tr("Parent folder"), "pickUp");
    QToolButton* home = makeNavigationButton("home", tr("Home folder"), "pickHome");
    up->setShortcut(Qt::ALT | Qt::Key_Up);
    auto* hidden = new QCheckBox(tr("Show hidden files"));
    hidden->setObjectName("pickHidden");
    QPushButton* cancel = makeButton(tr("Cancel"), "pickCancel");
    QPushButton* accept = makeButton(tr("Choose"), "pickAccept", "primary");
    QFrame* naming =
        makeFrame(makeRow({makeLabel(m_name->accessibleName(), "muted"), {m_name, 1}}));
    setLayout(makeColumn({makeRow({m_local, m_server, {m_advice, 1}}, 6),
                          makeRow({up, home, {m_path, 1}}, 4),
                          {m_list, 1},
                          m_banner,
                          naming,
                          makeRow({hidden, nullptr, cancel, accept})},
                         10));
    layout()->setContentsMargins(14, 14, 14, 14);
    m_advice->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_server->setVisible(!m_request.isLocalOnly);
    naming->setVisible(m_request.kind == PathRequest::Kind::NewFolder);
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setAutoDefault(false); // Enter belongs to the path and to the list
    (naming->isHidden() ? m_path : m_name)->setFocus();
    connect(up, &QToolButton::clicked, this, [this] {
        if (!m_list->folder().empty())
            visit(m_list->folder().parent_path(), Intent::Show);
    });
    connect(home, &QToolButton::clicked, this, [this] { visit("~", Intent::Show); });
    connect(hidden, &QCheckBox::toggled, m_list, &FolderList::setShowsHidden);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(accept, &QPushButton::clicked, this, &FilePicker::choose);
}

bool FilePicker::wantsFolder() const
{
    return m_request.kind == PathRequest::Kind::Folder ||
           m_request.kind == PathRequest::Kind::NewFolder;
}

QString FilePicker::settingKey(const char* name) const
{
    return workspaceSettingKey(*m_workspace, "picker", name);
}

void FilePicker::showMachine(bool isServer, const std::string& start)
{
    (isServer ? m_server : m_local)->setChecked(true);
    m_list->showNothing();
    m_path->clear();
    m_advice->setText(
        isServer || m_request.kind == PathRequest::Kind::NewFolder
            ? QString()
            : tr("What you choose is uploaded to %1.").arg(fromStd(m_workspace->host())));
    const QString last =
        QSettings().value(settingKey(isServer ? "server" : "local"), "~").toString();
    visit(start.empty() ? last.toStdString() : start, Intent::Start);
}

void FilePicker::visit(const Path& path, Intent intent)
{
    m_banner->hide();
    m_visiting.run(
        [machine = showsServer() ? m_workspace : localFiles(), path,
         intent](const Progress& progress) {
            progress.report({msg("Listing %1", path)});
            return intent == Intent::Start ? nearestFolder(*machine, path)
                                           : machine->browse(path, {0, FolderList::entriesPerPage});
        },
        [this, intent](const Listing& listing) { takeListing(listing, intent); });
}

void FilePicker::visitTyped(Intent intent)
{
    const std::string text = textOf(m_path);
    if (isMarkedRemote(text) && !m_request.isLocalOnly) {
        if (!showsServer())
            showMachine(true);
        return visit(withoutRemoteMark(text), intent);
    }
    const Path folder = m_list->folder().empty() ? "~" : m_list->folder();
    visit(text.starts_with('~') ? Path(text) : folder / text, intent);
}

void FilePicker::takeListing(const Listing& listing, Intent intent)
{
    m_banner->hide();
    if (!listing.entry.isFolder) {
        if (wantsFolder())
            return m_banner->say("error",
                                 tr("%1 is a file. Choose a folder.").arg(fromStd(listing.path)));
        return finish({listing.path});
    }
    m_list->showListing(showsServer() ? m_workspace : localFiles(), listing);
    // The first listing may arrive while the user is already typing a path.
    if (intent != Intent::Start || !m_path->isModified())
        m_path->setText(fromStd(m_list->folder()));
    if (intent == Intent::Start && !m_path->isModified() && m_path->hasFocus())
        m_path->selectAll();
    if (intent == Intent::Choose && wantsFolder())
        choose();
}

void FilePicker::choose()
{
    if (m_path->isModified())
        return visitTyped(Intent::Choose);
    const Path& folder = m_list->folder();
    const std::vector<FileEntry> entries = m_list->selectedEntries();
    if (folder.empty() || m_visiting.isBusy())
        return;
    if (wantsFolder()) {
        const Path chosen = entries.empty() ? folder : folder / entries[0].name;
        if (m_request.kind == PathRequest::Kind::Folder)
            return finish({chosen});
        if (!isPlainFileName(textOf(m_name)))
            return m_banner->say("error", tr("Type a name for the new folder, without a slash."));
        return finish({chosen / textOf(m_name)});
    }
    if (entries.size() == 1 && entries[0].isFolder)
        return visit(folder / entries[0].name, Intent::Show);
    std::vector<Path> files;
    for (const FileEntry& entry : entries) {
        if (!entry.isFolder)
            files.push_back(folder / entry.name);
    }
    if (files.empty())
        return m_banner->say("note", tr("Select a file, or type its path."));
    finish(files);
}

void FilePicker::finish(const std::vector<Path>& paths)
{
    for (const Path& path : paths)
        m_picked.push_back(showsServer() ? markedRemote(path) : path.string());
    QSettings settings;
    settings.setValue(settingKey(showsServer() ? "server" : "local"),
                      fromStd(paths.front().parent_path()));
    if (!m_request.isLocalOnly)
        settings.setValue(settingKey("onServer"), showsServer());
    accept();
}

} // namespace lathe
