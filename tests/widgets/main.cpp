#include "driver.h"

#include <QApplication>
#include <QSettings>

int main(int count, char** arguments)
{
    using namespace lathe::test;
    const Scratch home;
    qputenv("XDG_CONFIG_HOME", home.path().c_str());
    qputenv("XDG_RUNTIME_DIR", home.path().c_str());
    qputenv("QTEST_DISABLE_STACK_DUMP", "1"); // the debugger that it starts can hang
    const QApplication application(count, arguments);
    QApplication::setOrganizationName("lathe");
    lathe::applyRememberedTheme();
    const std::vector<std::pair<std::string, int (*)()>> suites{
        {"plot", runPlotTests},
        {"new-run", runNewRunTests},
        {"runs", runRunsPageTests},
        {"classifier", runClassifierTests},
        {"tokenizers", runTokenizersTests},
        {"merges", runMergesTests},
        {"checkpoints", runCheckpointsTests},
        {"compare", runCompareTests},
        {"queue", runQueueTests},
        {"language", runLanguageTests},
        {"faults", runFaultsTests}};
    int failures = 0;
    for (const auto& [name, run] : suites) // an argument picks one
        failures += count < 2 || name == arguments[1] ? run() : 0;
    return failures == 0 ? 0 : 1;
}
