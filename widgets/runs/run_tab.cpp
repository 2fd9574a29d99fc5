#include "widgets/runs/run_tab.h"

#include "workspace/api/given_paths.h"

namespace lathe {

RunTab::RunTab(std::shared_ptr<Workspace> workspace) : m_workspace(std::move(workspace))
{
    connect(&m_background, &Background::failed, this, [this](const Failure& failure) {
        m_view->showHint(tr("This cannot be shown"), failure.message);
    });
}

void RunTab::setContent(QLayout* content)
{
    m_view = new ContentOrHint(makeFrame(content));
    setLayout(makeColumn({m_view}));
    layout()->setContentsMargins(0, 10, 0, 0);
}

bool RunTab::showsNoMetrics(bool early)
{
    const bool finished = m_run.state == RunState::Finished;
    if (finished ? m_run.result.contains("validation") : early)
        return false;
    if (finished)
        m_view->showHint(tr("Scored %L1 rows").arg(m_run.result.value("rows", std::int64_t{0})),
                         tr("The output is in %1.")
                             .arg(fromStd(asUserPath(*m_workspace, m_run.folder / "output"))));
    else
        m_view->showHint(tr("No results yet"),
                         isActive(m_run.state)
                             ? tr("Results appear here as soon as the run has any.")
                             : tr("Resume the run, and let it finish."));
    return true;
}

void RunTab::showRun(const RunSummary& run)
{
    if (run.id.empty())
        return;
    if (run.isBrief) {
        m_run = {};
        m_encodedRun.clear();
        m_background.cancel();
        return m_view->showHint({}, tr("Loading the run…"));
    }
    const bool another = run.id != m_run.id;
    m_run = run;
    if (another) {
        m_background.cancel();
        m_view->showHint({}, {});
        clear();
    }
    if (std::string bytes = encoded(run); bytes != m_encodedRun) {
        m_encodedRun = std::move(bytes);
        m_isStale = true;
        m_settled.setRemainingTime(2000);
    }
    // A run's last log lines and points may be written just after its state.
    const bool isLive = isActive(run.state) || !m_settled.hasExpired();
    if (m_background.isBusy() || !(m_isStale || isLive || m_nextIdleRefresh.hasExpired()))
        return;
    m_isStale = false;
    m_nextIdleRefresh.setRemainingTime(4000);
    refresh();
}

} // namespace lathe
