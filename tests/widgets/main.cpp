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
    const int failures = runPlotTests() + runNewRunTests() + runRunsPageTests() +
                         runClassifierTests() + runTokenizersTests() + runMergesTests();
    return failures == 0 ? 0 : 1;
}
