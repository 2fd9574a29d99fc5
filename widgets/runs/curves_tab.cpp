#include "widgets/runs/curves_tab.h"

#include "compare/comparison.h"

#include <QBoxLayout>

namespace lathe {

CurvesTab::CurvesTab(std::shared_ptr<Workspace> workspace)
    : RunTab(std::move(workspace)),
      m_board(new CurveBoard(makeLabel(tr("●  checkpoint   ┆  resume"), "muted")))
{
    setContent(makeColumn({m_damage, {m_board, 1}}));
}

void CurvesTab::clear()
{
    m_followed = std::make_shared<FollowedHistory>(m_run.id);
    m_history.reset();
    m_board->setSources({});
    m_damage->hide();
}

void CurvesTab::refresh()
{
    m_background.run(
        [workspace = m_workspace, followed = m_followed](const Progress& progress) {
            return followed->update(*workspace, progress);
        },
        [this](const FollowedHistory::Snapshot& answer) {
            m_history = answer.history;
            m_damage->say("warning", m_history->damagedRecords > 0
                                         ? tr("The metric log is damaged, so points are missing.")
                                         : QString());
            showHistory();
        });
}

void CurvesTab::showHistory()
{
    CurveSources sources;
    for (const std::string& metric :
         m_run.type() != nullptr ? m_run.type()->mainCurves : std::vector<std::string>())
        sources.emplace_back(metric, std::vector<CurveSource>());
    const std::array runs{ComparedRun{m_run, m_history}};
    for (const std::string& metric : metricOrder(runs)) {
        CurveSource source = CurveSource::of(m_run, m_history->series().find(metric)->second);
        for (const std::int64_t step : m_run.checkpoints)
            source.marks.push_back({static_cast<double>(step), PlotMark::Kind::Checkpoint});
        for (const double step : m_history->resumes())
            source.marks.push_back({step, PlotMark::Kind::Resume});
        const auto place = std::ranges::find(sources, metric, &CurveSources::value_type::first);
        (place == sources.end() ? sources.emplace_back(metric, std::vector<CurveSource>()) : *place)
            .second.push_back(std::move(source));
    }
    if (sources.empty())
        return m_view->showHint(tr("No curves yet"),
                                tr("Curves appear here as soon as the run logs a metric."));
    m_board->setSources(std::move(sources));
    m_view->showContent();
}

} // namespace lathe
