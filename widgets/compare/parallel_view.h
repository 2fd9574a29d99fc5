#pragma once

#include "compare/comparison.h"

#include <QWidget>

namespace lathe {

/// Parallel coordinates: each run is a line through its options to a metric. Dragging along an axis
/// filters the runs to that range; clicking the axis clears its filter.
class ParallelView : public QWidget {
    Q_OBJECT

public:
    ParallelView();

    void showRuns(const std::vector<RunSummary>& runs, const std::vector<OptionDifference>& options,
                  const MetricRow& metric);

    /// For each run, whether it lies within the dragged range of every axis.
    std::vector<bool> keptRuns() const;
    QPointF pointOf(std::size_t run, std::size_t axis) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// One axis, with each run's height on it: 0 at the bottom, 1 at the top, below 0 if missing.
    struct Axis {
        QString title;
        std::vector<double> heights;
        std::vector<std::pair<double, QString>> ticks;
        std::vector<QString> texts;
    };

    static Axis axisOf(const OptionDifference& option);
    double xOf(std::size_t axis) const;
    double yOf(double height) const;
    double heightAt(double y) const;
    void paintAxis(QPainter& painter, std::size_t axis) const;
    std::optional<std::size_t> runNear(QPointF point) const;

    std::vector<std::pair<QString, std::int64_t>> m_runs; ///< each run's name and colour
    std::vector<Axis> m_axes;
    std::map<QString, std::pair<double, double>> m_ranges; ///< dragged ranges, by axis title
    std::optional<std::pair<QString, double>> m_dragStart;
    std::optional<std::size_t> m_pointed;
};

} // namespace lathe
