#pragma once

#include "widgets/plot.h"
#include "widgets/run_tab.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QSlider>

namespace lathe {

/// A run's live curves, one plot for each metric.
class CurvesTab : public RunTab {
    Q_OBJECT

public:
    explicit CurvesTab(std::shared_ptr<Workspace> workspace);

protected:
    void changeEvent(QEvent* event) override;

private:
    enum XAxis { Steps, Examples, Time };

    void clear() override;
    void refresh() override;
    void arrangePlots();
    void fillPlots();
    PlotData dataFor(const std::string& metric) const;
    QString titleOf(const std::string& metric) const;

    QSlider* m_smoothing = new QSlider(Qt::Horizontal);
    QCheckBox* m_logarithmic = new QCheckBox(tr("Log scale"));
    QComboBox* m_xAxis = new QComboBox;
    QGridLayout* m_grid = new QGridLayout;
    Banner* m_damage = new Banner("curveDamage");
    std::map<std::string, Plot*> m_plots;
    MetricCursor m_cursor;
    MetricHistory m_history;
    std::optional<RunDetails> m_details;
};

} // namespace lathe
