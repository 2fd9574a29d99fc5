#include "widgets/workspaces/server_names.h"

#include "base/error.h"

#include <QDir>
#include <QFile>
#include <QProcess>
#include <QRegularExpression>

namespace lathe {
namespace {

/// The files that the pattern of an Include line names. A relative one starts at `sshFolder`.
QStringList includedFiles(const QString& pattern, const QDir& sshFolder)
{
    const QFileInfo place(sshFolder, pattern.startsWith("~/") ? QDir::homePath() + pattern.sliced(1)
                                                              : pattern);
    QStringList files;
    for (const QFileInfo& file : place.dir().entryInfoList({place.fileName()}, QDir::Files))
        files << file.canonicalFilePath();
    return files;
}

} // namespace

QStringList configuredHosts(const QString& configFile)
{
    QStringList hosts;
    QStringList files{configFile};
    for (qsizetype i = 0; i < files.size(); ++i) {
        QFile file(files[i]);
        if (!file.open(QIODevice::ReadOnly))
            continue;
        for (QString line : QString::fromUtf8(file.read(1 << 20)).split('\n')) {
            const QStringList words =
                QProcess::splitCommand(line.replace('=', ' ').section('#', 0, 0));
            const QString keyword = words.value(0).toLower();
            for (const QString& word : words.mid(1)) {
                if (keyword == "host" && !word.contains(QRegularExpression("[*?!]")))
                    hosts << word;
                else if (keyword == "include")
                    files << includedFiles(word, QFileInfo(configFile).dir());
            }
        }
        files.removeDuplicates(); // also ends a cycle of includes
    }
    hosts.removeDuplicates();
    return hosts;
}

WorkspaceAddress typedAddress(const QString& server, const QString& folder, const QString& port)
{
    QString name = server.trimmed();
    QString path = folder.trimmed();
    if (name.startsWith("ssh "))
        name = name.sliced(4).trimmed();
    if (name.isEmpty())
        throw InputError(msg("Type the server's name, as you would after ssh."));
    // As scp writes it: a colon, and then anything but a port.
    const QRegularExpressionMatch withFolder =
        QRegularExpression(R"(^([^:/\[]+):(?!//|\d+(?:/|$))(.*)$)").match(name);
    if (withFolder.hasMatch()) {
        name = withFolder.captured(1);
        path = path.isEmpty() ? withFolder.captured(2) : path;
    }
    WorkspaceAddress address =
        WorkspaceAddress::parse((name.startsWith("ssh://") ? name : "ssh://" + name).toStdString());
    if (!path.isEmpty()) {
        const bool isRooted = path.startsWith('/') || path.startsWith("~/") || path == "~";
        address.folder = QDir::cleanPath(isRooted ? path : "~/" + path).toStdString();
    }
    if (!port.trimmed().isEmpty()) {
        address.port = port.toInt();
        if (address.port < 1 || address.port > 65535)
            throw InputError(msg("The port must be a number from 1 to 65535, or empty."));
    }
    return WorkspaceAddress::parse(address.text());
}

} // namespace lathe
