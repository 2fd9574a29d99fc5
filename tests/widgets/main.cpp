#include "driver.h"

#include "widgets/common/application.h"

#include <QSettings>

int main(int count, char** arguments)
{
    using namespace lathe::test;
    const Scratch home;
    qputenv("XDG_CONFIG_HOME", home.path().c_str());
    qputenv("XDG_RUNTIME_DIR", home.path().c_str());
    qputenv("QTEST_DISABLE_STACK_DUMP", "1"); // the debugger that it starts can hang
    const lathe::Application application(count, arguments);
    QObject::connect(&application, &lathe::Application::handlerFailed,
                     [](const QString& message) { handlerFailures() << message; });
    QApplication::setOrganizationName("lathe");
    lathe::applyRememberedTheme();
    const std::vector<std::pair<std::string, int (*)()>> suites{
        {"server", runServerTests}, // first, while the server has no Lathe
        {"workspaces", runWorkspacesTests},
        {"plot", runPlotTests},
        {"new-run", runNewRunTests},
        {"runs", runRunsPageTests},
        {"classifier", runClassifierTests},
        {"tokenizers", runTokenizersTests},
        {"match", runMatchTests},
        {"merges", runMergesTests},
        {"checkpoints", runCheckpointsTests},
        {"compare", runCompareTests},
        {"across-workspaces", runAcrossWorkspacesTests},
        {"queue", runQueueTests},
        {"scripts", runScriptsTests},
        {"tasks", runTasksTests},
        {"answers", runAnswersTests},
        {"habits", runHabitsTests},
        {"language", runLanguageTests},
        {"faults", runFaultsTests},
        {"questions", runQuestionsTests},
        {"random-use", runRandomUseTests}};
    int failures = 0;
    for (const auto& [name, run] : suites) // an argument picks one
        failures += count < 2 || name == arguments[1] ? run() : 0;
    for (const QString& message : handlerFailures())
        qCritical("A handler threw: %s", qPrintable(message));
    return failures == 0 && handlerFailures().isEmpty() ? 0 : 1;
}
