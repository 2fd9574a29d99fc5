#pragma once

#include "scheduler/run_summary.h"
#include "widgets/common/notices.h"
#include "widgets/plot/plot.h"
#include "widgets/plot/thinned_curves.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QSlider>

namespace lathe {

/// One curve's data: a run's series of one metric, or the mean, min and max over several runs.
struct CurveSource {
    QString name;
    std::int64_t colour = 0; ///< an index into the palette
    int dash = 0;
    std::optional<StepPace> pace; ///< none when examples were not counted
    Series series;
    IndexedValues least;
    IndexedValues most;
    std::vector<PlotMark> marks; ///< their x is a step
    /// Set if `series` is only an outline, in place of which the board fetches a thinned curve.
    std::optional<CurveOrigin> origin;

    static CurveSource of(const RunSummary& run, const Series& series);
};

/// Each metric with its curves, in the order in which to show them.
using CurveSources = std::vector<std::pair<std::string, std::vector<CurveSource>>>;

/// A grid with one plot per metric, below shared controls for smoothing, scale and x axis.
class CurveBoard : public QWidget {
    Q_OBJECT

public:
    /// `extra` is added at the right end of the controls.
    explicit CurveBoard(QWidget* extra);

    void setSources(CurveSources sources);
    bool isByTime() const { return m_xAxis->currentIndex() == Time; }

signals:
    void axisChanged();

protected:
    void changeEvent(QEvent* event) override;

private:
    enum XAxis { Steps, Examples, Time };

    void showSources();
    void arrangePlots(const std::vector<std::string>& metrics);
    /// One metric's plot data. Omits sources that lack the chosen x axis (times or example counts).
    PlotData dataFor(const std::string& metric, const std::vector<CurveSource>& sources) const;
    double smoothingOf(const std::string& metric) const;
    bool hasXAxis(const CurveSource& source) const;
    /// The thinned curve that a source with an origin needs, before any zoom.
    ThinnedCurves::Wanted wantedFor(const std::string& metric, const CurveSource& source) const;
    void fetchThinned();
    static QString titleOf(const std::string& metric);

    QSlider* m_smoothing = new QSlider(Qt::Horizontal);
    QCheckBox* m_logarithmic = new QCheckBox(tr("Log scale"));
    QComboBox* m_xAxis = new QComboBox;
    QLineEdit* m_filter = makeFilter(tr("Metrics"), "metricFilter");
    Banner* m_remark = new Banner("curveRemark");
    QGridLayout* m_grid = new QGridLayout;
    CurveSources m_sources;
    ThinnedCurves m_thinned;
    std::vector<std::string> m_arranged;
    std::map<std::string, Plot*> m_plots;
};

} // namespace lathe
