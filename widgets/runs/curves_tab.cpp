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
    m_followed = std::make_shared<FollowedRuns>();
    m_board->setSources({});
    m_damage->hide();
}

void CurvesTab::refresh()
{
    m_background.run(
        [workspace = m_workspace, followed = m_followed, id = m_run.id](const Progress& progress) {
            return followed->update(*workspace, {{id, FollowedHistory::Detail::ForPlots}}, progress)
                .at(id);
        },
        [this](const FollowedHistory::Snapshot& snapshot) {
            m_damage->say("warning", snapshot.history->damagedRecords > 0
                                         ? tr("The metric log is damaged, so points are missing.")
                                         : translated(snapshot.problem));
            showHistory(snapshot);
        });
}

void CurvesTab::showHistory(const FollowedHistory::Snapshot& snapshot)
{
    const auto& [history, problem, outlines, logVersion] = snapshot;
    if (history->series().empty() && !problem.empty())
        return m_view->showHint(tr("The metric log cannot be read"), translated(problem));
    CurveSources sources;
    for (const std::string& metric :
         m_run.type() != nullptr ? m_run.type()->mainCurves : std::vector<std::string>())
        sources.emplace_back(metric, std::vector<CurveSource>());
    const std::array runs{ComparedRun{m_run, history}};
    for (const std::string& metric : metricOrder(runs)) {
        CurveSource source = CurveSource::of(m_run, history->series().find(metric)->second);
        if (outlines.contains(metric))
            source.origin = {m_workspace, {m_run.id}, {logVersion}};
        for (const std::int64_t step : m_run.checkpoints)
            source.marks.push_back({static_cast<double>(step), PlotMark::Kind::Checkpoint});
        for (const double step : history->resumes())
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
