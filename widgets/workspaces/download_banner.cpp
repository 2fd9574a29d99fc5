#include "widgets/workspaces/download_banner.h"

#include "widgets/workspaces/file_picker.h"

#include <QDesktopServices>
#include <QRegularExpression>
#include <QUrl>

namespace lathe {

DownloadBanner::DownloadBanner(std::shared_ptr<Workspace> workspace, const char* objectName)
    : Banner(objectName), m_workspace(std::move(workspace))
{
    follow(m_downloading);
}

void DownloadBanner::askAndDownload(const Path& source, const QString& title)
{
    // The title comes from the server, so it must not suggest a hidden folder or another place.
    const QRegularExpression others("[^\\p{L}\\p{N}_]+");
    const QString name = title.split(others, Qt::SkipEmptyParts).join('-').left(60);
    const std::string folder = askForPath(this, m_workspace,
                                          {.kind = PathRequest::Kind::NewFolder,
                                           .title = tr("Download to this computer"),
                                           .start = name.toStdString(),
                                           .isLocalOnly = true});
    if (folder.empty())
        return;
    m_downloading.append(
        [workspace = m_workspace, source, folder](const Progress& progress) {
            progress.report({msg("Downloading %1", source)});
            downloadInto(*workspace, source, folder, progress);
        },
        [this, shown = fromStd(folder)] {
            say("note", tr("Downloaded to %1.").arg(shown), tr("Open folder"),
                [shown] { QDesktopServices::openUrl(QUrl::fromLocalFile(shown)); });
        });
}

} // namespace lathe
