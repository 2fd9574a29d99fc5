#pragma once

#include "widgets/common/notices.h"
#include "widgets/workspaces/folder_list.h"

#include <QDialog>

namespace lathe {

/// What the user is asked to pick.
struct PathRequest {
    enum class Kind { File, Files, Folder, NewFolder };

    Kind kind = Kind::File;
    QString title;
    std::string start;  ///< a given path to start at; for NewFolder, the name to suggest
    QString fileFilter; ///< as QFileDialog takes it; only the system's dialog applies it
    bool isLocalOnly = false;
};

/// Asks for paths, and returns them as given paths: none if the user cancels. A workspace on a
/// server gets a FilePicker, and any other the system's dialog.
std::vector<std::string> askForPaths(QWidget* parent, const std::shared_ptr<Workspace>& workspace,
                                     const PathRequest& request);
/// The same for one path; "" if the user cancels.
std::string askForPath(QWidget* parent, const std::shared_ptr<Workspace>& workspace,
                       const PathRequest& request);

/// Picks files or a folder on this computer, or on the workspace's server.
class FilePicker : public QDialog {
    Q_OBJECT

public:
    FilePicker(std::shared_ptr<Workspace> server, PathRequest request, QWidget* parent);

    const std::vector<std::string>& picked() const { return m_picked; }

private:
    /// What to do with a path once its machine has said what it is.
    enum class Intent { Start, Show, Choose };

    void arrange();
    void showMachine(bool isServer, const std::string& start = {});
    bool showsServer() const { return m_server->isChecked(); }
    QString settingKey(const char* name) const;
    void visit(const Path& path, Intent intent);
    void visitTyped(Intent intent);
    void takeListing(const Listing& listing, Intent intent);
    void choose();
    void finish(const std::vector<Path>& paths);
    bool wantsFolder() const;

    std::shared_ptr<Workspace> m_workspace;
    PathRequest m_request;
    std::vector<std::string> m_picked;
    QPushButton* m_local = makeButton(tr("This computer"), "pickLocal");
    QPushButton* m_server = makeButton({}, "pickServer");
    QLineEdit* m_path = makeLine(tr("Path"), "pickPath", tr("Type a path and press Enter"));
    FolderList* m_list = new FolderList;
    QLineEdit* m_name = makeLine(tr("New folder"), "pickName", {});
    Banner* m_banner = new Banner("pickBanner");
    QLabel* m_advice = new ElidedLabel("muted");
    Background m_visiting;
};

} // namespace lathe
