#pragma once

#include "widgets/plot_data.h"

#include <QFrame>
#include <QTimer>

class QCustomPlot;
class QCPItemStraightLine;
class QLabel;

namespace lathe {

/// A titled plot with zoom, drag, a crosshair and export. The only user of QCustomPlot.
class Plot : public QFrame {
    Q_OBJECT

public:
    explicit Plot(const QString& title);

    /// Only arms the timer that repaints.
    void setData(PlotData data);
    const PlotData& data() const { return m_data; }
    void resetZoom();

    /// What is on the screen.
    AxisRange xRange() const;
    AxisRange yRange() const;
    /// How many of those points are marked at the edge, because the axis has no place for them.
    int markedPoints() const { return m_markedPoints; }

    /// PNG, PDF or CSV, by the file's suffix. Throws Error.
    void exportTo(const QString& file);

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void scheduleRedraw();
    void redraw();
    void styleAxes();
    void drawCurve(std::size_t index, std::vector<double>& shownValues);
    void drawBars(const Curve& curve, std::vector<double>& shownValues);
    void drawMarks();
    void showValuesAt(std::optional<double> x);
    void askToExport(const QString& suffix);

    QString m_title;
    QCustomPlot* m_canvas;
    QCPItemStraightLine* m_crosshair = nullptr;
    QLabel* m_readout;
    QTimer m_timer;
    PlotData m_data;
    std::vector<std::vector<double>> m_smoothed; ///< for each curve; none until it is needed
    bool m_zoomed = false;
    bool m_redrawing = false;
    int m_markedPoints = 0;
    std::optional<double> m_pointerX;
};

} // namespace lathe
