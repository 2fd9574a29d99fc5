#include "system/process.h"
#include "widgets/common/application.h"
#include "widgets/common/language.h"
#include "widgets/shell/main_window.h"
#include "workspace/open_workspace.h"

#include <QCommandLineParser>
#include <QThreadPool>

#include <iostream>

int main(int count, char** arguments)
{
    using namespace lathe;
    const Application application(count, arguments);
    QApplication::setOrganizationName("lathe");
    QApplication::setApplicationName("lathe");
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"workspace", "The folder of the runs.", "DIR"},
                       {"run", "The run to show.", "ID"},
                       {"file", "A job file or a data file to start a run from.", "PATH"}});
    parser.process(application);
    // Work in the background posts to the application, so it must end first.
    const auto drain = qScopeGuard([] { QThreadPool::globalInstance()->waitForDone(); });
    try {
        applyLanguage(rememberedLanguage());
        applyRememberedTheme();
        MainWindow window(openWorkspace(chosenWorkspace(parser.value("workspace").toStdString()).folder,
                                        programsFolder()));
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
