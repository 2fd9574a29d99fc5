// The window's side of window_speed.py. Each command prints its metrics as one line of JSON.

#include "base/clock.h"
#include "base/random.h"
#include "logs/event_writer.h"
#include "system/process.h"
#include "widgets/plot/plot.h"
#include "widgets/shell/main_window.h"
#include "workspace/open_workspace.h"

#include <QAbstractButton>
#include <QApplication>
#include <QMouseEvent>
#include <QTableView>
#include <QThreadPool>

#include <ctime>
#include <iostream>

namespace lathe {
namespace {

void runEventsFor(int milliseconds)
{
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void waitUntil(const std::function<bool()>& condition)
{
    for (const Stopwatch waited; !condition(); runEventsFor(5)) {
        if (waited.seconds() > 120)
            throw std::runtime_error("The window never got there.");
    }
}

void writeLogs(const Path& root, int runs, int points)
{
    for (int run = 0; run < runs; ++run) {
        createFolders(root / std::to_string(run));
        EventWriter writer(root / std::to_string(run), 0);
        Random random{run};
        for (int step = 1; step <= points; ++step)
            writer.add(step, {{"loss", (1 + run / 50.0) * std::exp(-3.0 * step / points) +
                                           0.3 * random.uniform()}});
    }
}

class Session {
public:
    explicit Session(const Path& workspace)
        : m_window(openWorkspace(workspace, siblingProgram("../../bin").lexically_normal()))
    {
        m_window.resize(1280, 720);
        m_window.show();
    }

    /// Measures the time until the table has `runs` rows and the first run's curve is drawn.
    Json open(int runs)
    {
        waitForRows(runs);
        waitForPlot("train/loss", 1);
        return {{"ready_at", wallTime()}};
    }

    Json loadAndPan(const Path& logs, int runs, std::size_t points)
    {
        m_window.openPaths({logs});
        waitForRows(runs);
        for (const char* button : {"rail.compare", "pickAll"})
            m_window.findChild<QAbstractButton*>(button)->click();
        Plot* plot = waitForPlot("loss", runs * points);
        Json metrics{{"ready_at", wallTime()}};
        metrics["frame_ms"] = pan(plot);
        metrics["peak_mb"] = static_cast<double>(peakMemory()) / 1e6;
        return metrics;
    }

    /// Measures the window while it follows the newest run, which must be training.
    Json watch(int runs)
    {
        open(runs);
        runEventsFor(3000);
        const std::clock_t before = std::clock();
        const Stopwatch watched;
        runEventsFor(20'000);
        return {{"share_of_a_core",
                 static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / watched.seconds()}};
    }

    Json timeLivePoints(const Path& logs)
    {
        createFolders(logs);
        EventWriter writer(logs, 0);
        writer.add(1, {{"live", 1}});
        m_window.openPaths({logs});
        waitForPlot("live", 1);
        Json seconds = Json::array();
        for (int step = 2; step <= 16; ++step) {
            runEventsFor(step * 97 % 700);
            const Stopwatch written;
            writer.add(step, {{"live", step}});
            waitForPlot("live", step);
            seconds.push_back(written.seconds());
        }
        return {{"seconds", seconds}};
    }

private:
    void waitForRows(int runs)
    {
        const auto* table = m_window.findChild<QTableView*>("runs");
        waitUntil([&] { return table->model()->rowCount() >= runs; });
    }

    Plot* waitForPlot(const char* metric, std::size_t points)
    {
        Plot* found = nullptr;
        waitUntil([&] {
            for (Plot* plot : m_window.findChildren<Plot*>(metric)) {
                std::size_t held = 0;
                for (const Curve& curve : plot->data().curves)
                    held += curve.y.size();
                found = plot->isVisible() && held >= points ? plot : found;
            }
            return found != nullptr;
        });
        drawAfter(found, [&] { found->resetZoom(); });
        return found;
    }

    /// Runs `action`, and returns when the plot's next frame is on the screen.
    static void drawAfter(Plot* plot, const std::function<void()>& action)
    {
        QEventLoop loop;
        QObject::connect(plot, &Plot::drawn, &loop, &QEventLoop::quit);
        action();
        loop.exec();
        for (int queued = 0; queued < 3; ++queued) // the replot, and then the paint
            QCoreApplication::processEvents();
    }

    /// Measures panning with nearly all points in view, which is the slowest case.
    static Json pan(Plot* plot)
    {
        auto* canvas = plot->findChild<QWidget*>("canvas");
        const auto send = [&](QEvent::Type type, int offset) {
            const QPointF at = canvas->rect().center() + QPoint(offset, 0);
            QMouseEvent event(type, at, at,
                              type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                              Qt::LeftButton, {});
            QCoreApplication::sendEvent(canvas, &event);
        };
        send(QEvent::MouseButtonPress, 0);
        Json frames = Json::array();
        for (int frame = 1; frame <= 60; ++frame) {
            const Stopwatch moved;
            drawAfter(plot, [&] { send(QEvent::MouseMove, frame); });
            frames.push_back(1000 * moved.seconds());
        }
        return frames;
    }

    MainWindow m_window;
};

Json measure(const std::vector<std::string>& words)
{
    const std::string& command = words.at(0);
    if (command == "write") {
        writeLogs(words.at(1), std::stoi(words.at(2)), std::stoi(words.at(3)));
        return Json::object();
    }
    applyRememberedTheme();
    Session session(words.at(1));
    if (command == "load")
        return session.loadAndPan(words.at(2), std::stoi(words.at(3)), std::stoi(words.at(4)));
    if (command == "live")
        return session.timeLivePoints(words.at(2));
    return command == "open" ? session.open(std::stoi(words.at(2)))
                             : session.watch(std::stoi(words.at(2)));
}

} // namespace
} // namespace lathe

int main(int count, char** arguments)
{
    const QApplication application(count, arguments);
    QApplication::setOrganizationName("lathe");
    try {
        std::cout << lathe::measure({arguments + 1, arguments + count}) << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    QThreadPool::globalInstance()->waitForDone();
    return 0;
}
