// The window's side of window_speed.py and remote_speed.py. Each command prints its metrics as one
// line of JSON.

#include "base/clock.h"
#include "base/random.h"
#include "logs/event_writer.h"
#include "system/machine.h"
#include "system/process.h"
#include "widgets/plot/plot.h"
#include "widgets/shell/main_window.h"
#include "workspace/api/uploads.h"

#include <QAbstractButton>
#include <QApplication>
#include <QMouseEvent>
#include <QTableView>
#include <QThreadPool>
#include <QWheelEvent>

#include <ctime>
#include <future>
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

void writeLogs(const Path& root, int runs, int points, const std::string& metric)
{
    for (int run = 0; run < runs; ++run) {
        createFolders(root / std::to_string(run));
        EventWriter writer(root / std::to_string(run), 0);
        Random random{run};
        for (int step = 1; step <= points; ++step)
            writer.add(step, {{metric, (1 + run / 50.0) * std::exp(-3.0 * step / points) +
                                           0.3 * random.uniform()}});
    }
}

void varyNumbers(Json& value, Random& random)
{
    if (value.is_number_float())
        value = random.uniform();
    else if (value.is_number_integer())
        value = random.below(2 * std::abs(value.get<std::int64_t>()) + 1);
    if (value.is_structured()) {
        for (Json& part : value)
            varyNumbers(part, random);
    }
}

/// Gives each copy of a run its own results, last values and age. Equal copies would compress to
/// nearly nothing.
void varyCopies(const Path& runs)
{
    Random random{1};
    for (const auto& entry : std::filesystem::directory_iterator(runs)) {
        const RunFolder run(entry.path());
        Json result = run.result();
        varyNumbers(result, random);
        run.writeResult(result);
        RunProgress progress = run.progress();
        progress.examplesPerSecond *= random.uniform();
        progress.bestValue = random.uniform();
        progress.peakMemory += 4096 * random.below(100'000);
        run.write(progress, Sync::No);
        Json record = Json::parse(readFile(run.recordFile()));
        record["created"] = record.at("created").get<double>() - 1e7 * random.uniform();
        replaceFile(run.recordFile(), dumpJson(record), Sync::No);
        LogTree logs = run.metricLogs();
        logs.update({});
        const MetricHistory history = logs.history();
        EventWriter writer(run.path(), history.lastStep());
        for (const std::int64_t step : {1, 2}) {
            MetricValues values;
            for (const auto& [metric, series] : history.series())
                values.emplace_back(metric, 2 * random.uniform() * series.values.back());
            writer.add(history.lastStep() + step, values);
        }
    }
}

class Session {
public:
    explicit Session(const std::string& address)
        : m_window(WorkspaceAddress::parse(address), siblingProgram("../../bin").lexically_normal())
    {
        m_window.resize(1280, 720);
        m_window.show();
        QObject::connect(&m_ticks, &QTimer::timeout, [this] {
            m_longestStall = std::max(m_longestStall, m_sinceTick.seconds());
            m_sinceTick.restart();
        });
        QObject::connect(&m_window.workspaces(), &WorkspaceList::changed, &m_ticks,
                         [this] { m_connectedAt = std::min(m_connectedAt, wallTime()); });
    }

    /// Starts to measure the longest time for which the GUI thread handles no event.
    void watchForStalls()
    {
        m_sinceTick.restart();
        m_ticks.start(5);
    }

    double longestStall() const { return m_longestStall; }

    /// Measures the time until the table has `runs` rows and the first run's curve is drawn.
    Json open(int runs)
    {
        waitForRows(runs);
        const double listedAt = wallTime();
        waitForPlot("train/loss", 1);
        const double readyAt = wallTime();
        waitUntil([&] { return current().feed()->isComplete(); });
        return {{"ready_at", readyAt},
                {"complete_at", wallTime()},
                {"listed_at", listedAt},
                {"connected_at", std::min(m_connectedAt, listedAt)}};
    }

    Json loadAndPan(const Path& logs, int runs, int points)
    {
        m_window.openPaths({logs});
        waitForRows(runs);
        Plot* plot = compareAll(runs, points);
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
        auto import = std::async(std::launch::async, [&, workspace = current().workspace()] {
            return workspace->import(logs, {}).at(0);
        });
        waitUntil(
            [&] { return import.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
        show(import.get());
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

    /// Measures the time from selecting a run until its curve is drawn, and then a deep zoom.
    Json timeLongCurve(const std::string& id, int points)
    {
        waitForPlot("short", 1);
        const Stopwatch selected;
        show(id);
        Plot* plot = waitForPlot("loss", points);
        Json metrics{{"seconds", selected.seconds()}};
        const Stopwatch zoomed;
        auto* canvas = plot->findChild<QWidget*>("canvas");
        const QPointF at = canvas->rect().center();
        QWheelEvent wheel(at, at, {}, {0, 120 * 60}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(canvas, &wheel);
        waitUntil([&] {
            const SharedList<double>& x = plot->data().curves.at(0).x;
            const auto [lower, upper] = plot->xRange();
            return std::ranges::upper_bound(x, upper) - std::ranges::lower_bound(x, lower) >=
                   static_cast<int>(upper - lower);
        });
        metrics["zoom_seconds"] = zoomed.seconds();
        return metrics;
    }

    /// Shows a run, or with the id "all" every run in Compare. It then prints a line, and does
    /// nothing until the caller has counted the bytes.
    Json idle(const std::string& id, int seconds)
    {
        waitUntil([&] { return current().feed()->isComplete(); });
        if (id == "all")
            compareAll(static_cast<int>(current().feed()->runs().size()), 1);
        else
            show(id);
        runEventsFor(3000);
        std::cout << "idle\n" << std::flush;
        runEventsFor(1000 * seconds);
        return Json::object();
    }

    /// Measures the time from a click on Stop, while `file` is being uploaded, until the list shows
    /// that the run has taken the request.
    Json timeStop(const std::string& id, const Path& file)
    {
        show(id);
        Background upload;
        upload.run(
            [workspace = current().workspace(), file](const Progress& progress) {
                uploadContents(*workspace, {{file, file.filename()}}, progress);
            },
            [] {});
        runEventsFor(current().address().isRemote() ? 6000 : 100);
        const Stopwatch clicked;
        m_window.findChild<QAbstractButton*>("stop")->click();
        waitUntil([&] { return current().feed()->model()->find(id)->state != RunState::Running; });
        return {{"seconds", clicked.seconds()}, {"was_uploading", upload.isBusy()}};
    }

private:
    OpenWorkspace& current()
    {
        waitUntil([&] { return m_window.workspaces().current() != nullptr; });
        return *m_window.workspaces().current();
    }

    void show(const std::string& id)
    {
        waitUntil([&] { return current().feed()->model()->find(id) != nullptr; });
        m_window.showRun(id);
    }

    Plot* compareAll(int runs, int lastStep)
    {
        for (const char* button : {"rail.compare", "pickAll"})
            m_window.findChild<QAbstractButton*>(button)->click();
        return waitForPlot("loss", lastStep, runs);
    }

    void waitForRows(int runs)
    {
        current();
        const auto* table = m_window.findChild<QTableView*>("runs");
        waitUntil([&] { return table->model()->rowCount() >= runs; });
    }

    /// Waits until that many curves of the metric reach `lastStep`, and are drawn.
    Plot* waitForPlot(const char* metric, int lastStep, int curves = 1)
    {
        Plot* found = nullptr;
        waitUntil([&] {
            for (Plot* plot : m_window.findChildren<Plot*>(metric)) {
                const auto whole =
                    std::ranges::count_if(plot->data().curves, [&](const Curve& curve) {
                        return !curve.x.empty() && curve.x.back() >= lastStep;
                    });
                found = plot->isVisible() && whole >= curves ? plot : found;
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
    QTimer m_ticks;
    Stopwatch m_sinceTick;
    double m_longestStall = 0;
    double m_connectedAt = HUGE_VAL;
};

Json measureIn(Session& session, const std::vector<std::string>& words)
{
    const std::string& command = words.at(0);
    const auto number = [&](std::size_t place) { return std::stoi(words.at(place)); };
    if (command == "load")
        return session.loadAndPan(words.at(2), number(3), number(4));
    if (command == "live")
        return session.timeLivePoints(words.at(2));
    if (command == "curve")
        return session.timeLongCurve(words.at(2), number(3));
    if (command == "idle")
        return session.idle(words.at(2), number(3));
    if (command == "stop")
        return session.timeStop(words.at(2), words.at(3));
    return command == "open" ? session.open(number(2)) : session.watch(number(2));
}

Json measure(const std::vector<std::string>& words)
{
    const std::string& command = words.at(0);
    if (command == "write") {
        writeLogs(words.at(1), std::stoi(words.at(2)), std::stoi(words.at(3)),
                  words.size() > 4 ? words[4] : "loss");
        return Json::object();
    }
    if (command == "vary") {
        varyCopies(words.at(1));
        return Json::object();
    }
    applyRememberedTheme();
    Session session(words.at(1));
    if (command != "watch") // which measures the processor's time
        session.watchForStalls();
    Json metrics = measureIn(session, words);
    metrics["longest_stall"] = session.longestStall();
    return metrics;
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
