#include "terminal.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "system/process.h"

#include <algorithm>
#include <iostream>
#include <sys/ioctl.h>
#include <unistd.h>

namespace lathe::cli {
namespace {

constexpr int barCells = 20;
constexpr double secondsBetweenBars = 0.1;
constexpr double secondsBetweenLines = 5;

std::size_t terminalColumns()
{
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

} // namespace

void printJson(const Json& value)
{
    std::cout << dumpJson(value) << '\n';
}

void printAnswer(bool json, const Json& value, const std::string& sentence)
{
    if (json)
        printJson(value);
    else
        printTable({{sentence}});
}

void printTable(const Rows& rows)
{
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i + 1 < row.size(); ++i)
            widths[i] = std::max(widths[i], characterCount(printable(row[i])));
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string cell = printable(row[i]);
            line += cell;
            if (i + 1 < row.size())
                line.append(widths[i] - characterCount(cell) + 2, ' ');
        }
        std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
}

std::string printableLines(std::string_view text)
{
    std::vector<std::string> lines = splitAt(text, '\n');
    std::ranges::transform(lines, lines.begin(), printable);
    return joined(lines, "\n");
}

ProgressLine::ProgressLine()
    : m_onTerminal(isatty(STDERR_FILENO) != 0 && environmentVariable("TERM") != "dumb")
{
}

void ProgressLine::show(const RunProgress& progress)
{
    std::string details =
        std::to_string(progress.step) +
        (progress.totalSteps > 0 ? "/" + std::to_string(progress.totalSteps) : "");
    if (progress.examplesPerSecond > 0)
        details += ", " + formatFixed(progress.examplesPerSecond, 0) + " rows/s";
    if (progress.secondsLeft > 0)
        details += ", " + formatDuration(progress.secondsLeft).english() + " left";
    draw(progress.stage.empty() ? "Starting" : progress.stage.english(), progress.step,
         progress.totalSteps, details);
}

void ProgressLine::show(const ProgressUpdate& update)
{
    if (update.stage != m_stage) {
        m_stage = update.stage;
        m_doneAtStage = update.done;
        m_sinceStage.restart();
    }
    const auto amount = [&](std::int64_t count) {
        return update.unit == ProgressUpdate::Unit::Bytes ? formatBytes(count)
                                                          : std::to_string(count);
    };
    std::string details = update.done > 0 ? amount(update.done) : "";
    const double rate = static_cast<double>(update.done - m_doneAtStage) / m_sinceStage.seconds();
    if (update.total > 0 && rate > 0)
        details +=
            " of " + amount(update.total) + ", " +
            (rate < 1 ? "" : amount(std::llround(rate)) + "/s, ") +
            formatDuration(static_cast<double>(update.total - update.done) / rate).english() +
            " left";
    draw(update.stage.english(), update.done, update.total, details);
}

void ProgressLine::print(const std::string& lines)
{
    if (lines.empty())
        return;
    clear();
    std::cerr << printableLines(lines);
}

Progress ProgressLine::asProgress()
{
    return {[this](const ProgressUpdate& update) { show(update); },
            [] { return stopSignals() > 0; }};
}

void ProgressLine::draw(const std::string& stage, std::int64_t done, std::int64_t total,
                        const std::string& details)
{
    if (m_sinceDraw.seconds() < (m_onTerminal ? secondsBetweenBars : secondsBetweenLines))
        return;
    m_sinceDraw.restart();
    const std::string text = printable(stage) + "  " + details;
    if (!m_onTerminal) {
        std::cerr << text << '\n';
        return;
    }
    std::string bar;
    if (total > 0) {
        const auto filled = std::clamp<std::int64_t>(done * barCells / total, 0, barCells);
        bar = "[" + std::string(filled, '#') + std::string(barCells - filled, '-') + "] ";
    }
    std::cerr << "\r" + (bar + text).substr(0, terminalColumns() - 1) + "\x1b[K";
    m_drawn = true;
}

void ProgressLine::clear()
{
    if (std::exchange(m_drawn, false))
        std::cerr << "\r\x1b[K";
}

} // namespace lathe::cli
