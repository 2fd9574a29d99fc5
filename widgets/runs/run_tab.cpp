#include "widgets/runs/run_tab.h"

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
                         tr("The output is in %1.").arg(fromStd(m_run.folder / "output")));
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
    const bool another = run.id != m_run.id;
    m_run = run;
    if (another) {
        m_background.cancel();
        m_view->showHint({}, {});
        clear();
    }
    if (!m_background.isBusy())
        refresh();
}

} // namespace lathe
