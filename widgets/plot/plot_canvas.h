#pragma once

#include "widgets/plot/plot_scene.h"

#include <QWidget>

#include <optional>

class QCustomPlot;
class QCPItemStraightLine;

namespace lathe {

/// Draws a PlotScene on axes that the wheel zooms and the mouse pans. The only user of QCustomPlot.
class PlotCanvas : public QWidget {
    Q_OBJECT

public:
    PlotCanvas();

    /// The child widget that receives mouse events.
    QWidget* surface() const;

    AxisRange xRange() const;
    AxisRange yRange() const;
    /// Sets the x range without emitting moved().
    void setXRange(AxisRange range);
    Viewport viewport() const;
    QPointF valueAt(QPointF pixel) const;

    /// Draws the scene and fits the y axis to it. `forPrint` draws every line as vectors, not
    /// pixels.
    void draw(const PlotData& plotted, PlotScene scene, bool forPrint);
    void showCrosshair(std::optional<double> x);
    /// Saves what was drawn last, with a legend of its curves, as savePicture() does.
    void save(const QString& file, const QString& title, const std::vector<Curve>& curves);

signals:
    void moved();
    void doubleClicked();

private:
    class DenseLayer;

    void styleAxes(const PlotData& plotted);
    void addBars(const PlotData& plotted);
    void addGraphs(const PlotScene& scene, bool forPrint);
    /// Puts a few markers along each line that has a style and no dots.
    void addMarkers(const std::vector<PlotScene::Line>& lines);
    void addMarks(const PlotData& plotted, const std::vector<PlotScene::OffScale>& offScale);

    QCustomPlot* m_plot;
    DenseLayer* m_dense;
    QCPItemStraightLine* m_crosshair = nullptr;
    bool m_setting = false;
};

} // namespace lathe
