#include "widgets/plot/plot.h"

#include "base/error.h"
#include "base/files.h"
#include "compare/curve_swatches.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>
#include <QMouseEvent>
#include <QPointer>
#include <QProgressDialog>
#include <QScopedValueRollback>

namespace lathe {
namespace {

constexpr std::size_t maxSmoothedAtOnce = 300'000;
constexpr std::size_t maxValuesListed = 8;

QString plotNumber(double value, bool whole = false)
{
    const bool large = std::abs(value) >= 1e4 && std::abs(value) < 1e9;
    return whole || large ? QString::number(value, 'f', 0) : QString::number(value, 'g', 4);
}

/// The lines that the plot smooths itself.
std::array<const IndexedValues*, 3> linesOf(const Curve& curve)
{
    static const IndexedValues none;
    return curve.isThinned() ? std::array{&none, &none, &none}
                             : std::array{&curve.y, &curve.least, &curve.most};
}

void updateSmoothers(std::vector<CurveSmoothers>& smoothers, const PlotData& data,
                     const Progress& progress)
{
    for (std::size_t i = 0; i < 3 * smoothers.size(); ++i) {
        progress.throwIfStopped();
        smoothers[i / 3][i % 3].update(*linesOf(data.curves[i / 3])[i % 3], data.smoothing);
    }
}

/// The point of a curve that is nearest to the pointer.
struct PointedAt {
    const Curve* curve = nullptr;
    double x = 0;
    double y = 0;
};

std::vector<PointedAt> pointsAt(const PlotData& data, double x)
{
    std::vector<PointedAt> points;
    for (const Curve& curve : data.curves) {
        if (curve.x.empty())
            continue;
        std::size_t at =
            std::partition_point(curve.x.begin(), curve.x.end() - 1,
                                 [&](double stored) { return curve.onAxis(stored) < x; }) -
            curve.x.begin();
        if (at > 0 && x - curve.onAxis(curve.x[at - 1]) < curve.onAxis(curve.x[at]) - x)
            --at;
        points.push_back({&curve, curve.onAxis(curve.x[at]), curve.y[at]});
    }
    return points;
}

/// An HTML table of the points nearest to the height `y`, highest first.
QString valueList(std::vector<PointedAt> points, double y, bool integerX)
{
    const auto height = [](const PointedAt& point) {
        return std::isnan(point.y) ? HUGE_VAL : point.y;
    };
    std::ranges::stable_sort(points, {},
                             [&](const PointedAt& point) { return std::abs(height(point) - y); });
    points.resize(std::min(points.size(), maxValuesListed));
    std::ranges::stable_sort(points, std::greater<>(), height);
    QString rows;
    for (const auto& [curve, x, value] : points)
        rows += QString("<tr><td style='color:%1'>%2</td><td>%3</td><td "
                        "align='right'><b>%4</b></td><td>%5</td></tr>")
                    .arg(curve->colour.name(), QString(markerText(curve->dash)),
                         curve->name.right(32).toHtmlEscaped(), plotNumber(value),
                         Plot::tr("at %1").arg(plotNumber(x, integerX)));
    return "<table cellspacing='2'>" + rows + "</table>";
}

/// The dialog belongs to the window, so the export goes on when the plot shows something else.
void exportCsvInBackground(QWidget* window, const PlotData& data, const Path& file)
{
    auto* dialog =
        new QProgressDialog(Plot::tr("Fetching every point…"), Plot::tr("Cancel"), 0, 0, window);
    auto* work = new Background;
    work->setParent(dialog);
    dialog->setWindowTitle(Plot::tr("Export plot"));
    dialog->show();
    QObject::connect(dialog, &QProgressDialog::canceled, dialog, &QObject::deleteLater);
    QObject::connect(work, &Background::failed, window, [window, dialog](const Failure& failure) {
        dialog->deleteLater();
        auto* box = new QMessageBox(QMessageBox::Warning, Plot::tr("Export plot"),
                                    plainTooltip(failure.message), QMessageBox::Ok, window);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
    work->run(
        [data, file](const Progress& progress) {
            const std::string csv = data.toCsv(progress);
            progress.throwIfStopped();
            replaceFile(file, csv);
        },
        [dialog] { dialog->deleteLater(); });
}

} // namespace

Plot::Plot(const QString& title)
    : m_title(title), m_readout(new ElidedLabel("muted")), m_values(new QLabel(m_canvas->surface()))
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("Reset zoom"), this, &Plot::resetZoom);
    for (const QString suffix : {"png", "svg", "pdf", "csv"})
        menu->addAction(tr("Export as %1…").arg(suffix.toUpper()), this,
                        [this, suffix] { askToExport(suffix); });
    m_readout->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_readout->setObjectName("readout");
    m_values->setObjectName("pointedValues");
    m_values->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_values->hide();
    QLabel* heading = makeLabel(fontMetrics().elidedText(title, Qt::ElideMiddle, 230), "heading");
    heading->setToolTip(plainTooltip(title));
    setRole(this, "card");
    setAccessibleName(title);
    setMinimumSize(230, 190);
    setLayout(
        makeColumn({makeRow({heading, {m_readout, 1}, makeMenuButton(tr("Plot actions"), menu)}),
                    {m_canvas, 1}},
                   0));
    layout()->setContentsMargins(10, 6, 6, 4);

    m_canvas->surface()->installEventFilter(this);
    connect(m_canvas, &PlotCanvas::doubleClicked, this, &Plot::resetZoom);
    connect(m_canvas, &PlotCanvas::moved, this, [this] {
        m_zoomed = true;
        scheduleRedraw();
        emit viewChanged();
    });
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_stale = visibleRegion().isEmpty();
        if (!m_stale)
            redraw(false);
    });
    scheduleRedraw();
}

void Plot::setData(PlotData data)
{
    if (data == m_data)
        return;
    m_zoomed = m_zoomed && data.xName == m_data.xName;
    if (data.smoothing != m_data.smoothing)
        m_smoothing.cancel();
    m_data = std::move(data);
    scheduleRedraw();
}

void Plot::resetZoom()
{
    m_zoomed = false;
    scheduleRedraw();
    emit viewChanged();
}

void Plot::scheduleRedraw()
{
    if (!m_timer.isActive())
        m_timer.start(0);
}

bool Plot::smooth(bool inBackground)
{
    m_smoothers.resize(m_data.smoothing > 0 ? m_data.curves.size() : 0);
    std::size_t work = 0;
    for (std::size_t i = 0; i < 3 * m_smoothers.size(); ++i)
        work += m_smoothers[i / 3][i % 3].workFor(*linesOf(m_data.curves[i / 3])[i % 3],
                                                  m_data.smoothing);
    if (work <= maxSmoothedAtOnce || !inBackground) {
        updateSmoothers(m_smoothers, m_data, {});
        return true;
    }
    if (!m_smoothing.isBusy())
        m_smoothing.run(
            [smoothers = m_smoothers, data = m_data](const Progress& progress) {
                auto updated = std::make_shared<std::vector<CurveSmoothers>>(smoothers);
                updateSmoothers(*updated, data, progress);
                return updated;
            },
            [this](const std::shared_ptr<std::vector<CurveSmoothers>>& updated) {
                m_smoothers = std::move(*updated);
                scheduleRedraw();
            });
    return false;
}

void Plot::redraw(bool forPrint)
{
    std::vector<double> ends;
    for (const Curve& curve : m_data.curves) {
        if (!curve.x.empty())
            ends.insert(ends.end(), {curve.onAxis(curve.x.front()), curve.onAxis(curve.x.back())});
    }
    // QCustomPlot's own scaling goes wrong on infinite values.
    if (!m_zoomed)
        m_canvas->setXRange(m_data.unitSquare ? unitRange : rangeAround(ends, false, 0.03));
    const bool smoothed = smooth(!forPrint);
    PlotScene scene = sceneOf(m_data, smoothed ? m_smoothers : std::vector<CurveSmoothers>(),
                              m_canvas->viewport());
    if (m_data.bars && m_data.logarithmic) // an empty bar is nothing unusual on a log axis
        scene.offScale.clear();
    m_markedPoints = static_cast<int>(scene.offScale.size());
    m_canvas->draw(m_data, std::move(scene), forPrint);
    showValuesAt(forPrint ? std::nullopt : m_pointer);
    if (smoothed)
        emit drawn();
}

void Plot::showValuesAt(std::optional<QPointF> pixel)
{
    m_pointer = pixel;
    const QPointF pointed = pixel ? m_canvas->valueAt(*pixel) : QPointF(HUGE_VAL, 0);
    const std::vector<PointedAt> points = pointsAt(m_data, pointed.x());
    const bool listed = points.size() > 1 && pixel;
    QStringList words;
    if (points.size() == 1 && (pixel || !(m_data.unitSquare || m_data.bars)))
        words << tr("%1 at %2")
                     .arg(plotNumber(points[0].y), plotNumber(points[0].x, m_data.integerX));
    if (m_markedPoints > 0)
        words << tr("%n out of range", nullptr, m_markedPoints);
    m_readout->setText(points.empty() && !m_data.unitSquare ? tr("no data yet") : words.join(", "));
    m_canvas->showCrosshair(!pixel || points.empty()
                                ? std::nullopt
                                : std::optional(listed ? pointed.x() : points[0].x));
    m_values->setVisible(listed);
    if (listed) {
        m_values->setText(valueList(points, pointed.y(), m_data.integerX));
        m_values->adjustSize();
        m_values->move(2 * pixel->x() < m_canvas->width()
                           ? std::max(0, m_canvas->width() - m_values->width())
                           : 0,
                       0);
    }
}

void Plot::exportTo(const QString& file)
{
    const bool isCsv = QFileInfo(file).suffix().toLower() == "csv";
    if (isCsv && std::ranges::any_of(m_data.curves, &Curve::isThinned))
        return exportCsvInBackground(window(), m_data, file.toStdString());
    if (isCsv)
        return replaceFile(file.toStdString(), m_data.toCsv());
    const PaperColours paper;
    const QScopedValueRollback shown(m_data);
    for (Curve& curve : m_data.curves)
        curve.colour = paper.of(curve.colour);
    scheduleRedraw();
    redraw(true);
    m_canvas->save(file, m_title, m_data.curves);
}

void Plot::askToExport(const QString& suffix)
{
    // A live update may delete this plot while the dialog is open, so the window is its parent.
    const QPointer plot(this);
    const QString file = askForFile(window(), tr("Export plot"), suffix);
    if (file.isEmpty() || plot.isNull())
        return;
    try {
        exportTo(file);
    } catch (const Error& error) {
        QMessageBox::warning(window(), tr("Export plot"),
                             plainTooltip(translated(messageOf(error))));
    }
}

void Plot::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        scheduleRedraw();
    QFrame::changeEvent(event);
}

bool Plot::eventFilter(QObject* watched, QEvent* event)
{
    // While the plot is dragged, listing a hundred values would take longer than drawing it.
    const bool points =
        event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonRelease;
    const auto* move = points ? static_cast<QMouseEvent*>(event) : nullptr;
    if (move != nullptr && move->buttons() == Qt::NoButton)
        showValuesAt(move->position());
    else if (move != nullptr || event->type() == QEvent::Leave)
        showValuesAt(std::nullopt);
    else if (event->type() == QEvent::Resize ||
             (event->type() == QEvent::Paint && std::exchange(m_stale, false)))
        scheduleRedraw();
    if (event->type() == QEvent::Resize)
        emit viewChanged();
    return QFrame::eventFilter(watched, event);
}

} // namespace lathe
