#pragma once

#include "widgets/common/notices.h"
#include "workspace/api/workspace.h"

namespace lathe {

/// Downloads folders from a server, one after another, and shows the progress and the outcome.
class DownloadBanner : public Banner {
    Q_OBJECT

public:
    DownloadBanner(std::shared_ptr<Workspace> workspace, const char* objectName);

    /// Asks for a new folder on this computer, and copies what `source` holds into it. `title`
    /// gives the name that is suggested.
    void askAndDownload(const Path& source, const QString& title);

private:
    std::shared_ptr<Workspace> m_workspace;
    Background m_downloading;
};

} // namespace lathe
