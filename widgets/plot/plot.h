#pragma once

#include "widgets/common/background.h"
#include "widgets/plot/plot_canvas.h"

#include <QFrame>
#include <QLabel>
#include <QTimer>

namespace lathe {

/// A titled plot with zoom, drag, a crosshair and export.
class Plot : public QFrame {
    Q_OBJECT

public:
    explicit Plot(const QString& title);

    /// Replaces the data. It never paints: if anything changed, it schedules a redraw.
    void setData(PlotData data);
    const PlotData& data() const { return m_data; }
    void resetZoom();
    /// Whether the user has moved the x axis away from the whole range.
    bool isZoomed() const { return m_zoomed; }

    /// The visible range of each axis.
    AxisRange xRange() const { return m_canvas->xRange(); }
    AxisRange yRange() const { return m_canvas->yRange(); }
    /// How many edge markers stand for values that cannot be plotted, such as NaN.
    int markedPoints() const { return m_markedPoints; }

    /// Exports the plot as PNG, SVG, PDF or CSV, by the file's suffix. Throws Error. The CSV of
    /// thinned curves is written later, behind a dialog with its progress.
    void exportTo(const QString& file);

signals:
    /// Emitted after a redraw for which smoothing was complete.
    void drawn();
    /// Emitted when the zoom or the width has changed.
    void viewChanged();

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void scheduleRedraw();
    void redraw(bool forPrint);
    /// Updates the smoothed curves. False if the work is large and continues in the background.
    bool smooth(bool inBackground);
    void showValuesAt(std::optional<QPointF> pixel);
    void askToExport(const QString& suffix);

    QString m_title;
    PlotCanvas* m_canvas = new PlotCanvas;
    QLabel* m_readout;
    QLabel* m_values; ///< lists several curves' values at the pointer
    QTimer m_timer;
    PlotData m_data;
    std::vector<CurveSmoothers> m_smoothers;
    Background m_smoothing;
    bool m_zoomed = false;
    bool m_stale = false; ///< a redraw was skipped while the plot was not visible
    int m_markedPoints = 0;
    std::optional<QPointF> m_pointer;
};

} // namespace lathe
