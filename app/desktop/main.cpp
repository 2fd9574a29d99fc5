#include "system/process.h"
#include "widgets/common/application.h"
#include "widgets/common/language.h"
#include "widgets/shell/main_window.h"
#include "workspace/open_workspace.h"

#include <QCommandLineParser>
#include <QThreadPool>

#include <iostream>

namespace {

/// The workspace that was asked for, else the one that the window showed last, else the default.
lathe::WorkspaceAddress startingWorkspace(const std::string& chosen)
{
    using namespace lathe;
    const std::vector<WorkspaceAddress> remembered = WorkspaceList::remembered();
    if (chosen.empty() && environmentVariable("LATHE_WORKSPACE").empty() && !remembered.empty())
        return remembered.front();
    return chosenWorkspace(chosen);
}

} // namespace

int main(int count, char** arguments)
{
    using namespace lathe;
    const Application application(count, arguments);
    QApplication::setOrganizationName("lathe");
    QApplication::setApplicationName("lathe");
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"workspace", "The folder of the runs, or ssh://HOST/PATH.", "DIR"},
                       {"run", "The run to show.", "ID"},
                       {"file", "A job file or a data file to start a run from.", "PATH"}});
    parser.process(application);
    // Work in the background posts to the application, so it must end first. The window goes
    // before that and closes its links, for which such work may be waiting.
    const auto drain = qScopeGuard([] { QThreadPool::globalInstance()->waitForDone(); });
    try {
        applyLanguage(rememberedLanguage());
        applyRememberedTheme();
        MainWindow window(startingWorkspace(parser.value("workspace").toStdString()),
                          programsFolder());
        if (parser.isSet("run"))
            window.showRun(parser.value("run").toStdString());
        if (parser.isSet("file"))
            window.openPaths({parser.value("file").toStdString()});
        window.show();
        return QApplication::exec();
    } catch (const std::exception& error) {
        std::cerr << "lathe: " << error.what() << '\n';
        return 1;
    }
}
