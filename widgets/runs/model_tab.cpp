#include "widgets/runs/model_tab.h"

namespace lathe {

ModelTab::ModelTab(const std::shared_ptr<Workspace>& workspace, JobViews::MakeTab JobViews::*which)
    : RunTab(workspace), m_showsBorrowedModels(which == &JobViews::tryIt)
{
    for (const JobViews& views : jobViews()) {
        if (views.*which == nullptr)
            continue;
        RunTab* tab = m_tabs[views.job] = (views.*which)(workspace);
        m_stack->addWidget(tab);
        connect(tab, &RunTab::newRunRequested, this, &RunTab::newRunRequested);
        connect(tab, &RunTab::launched, this, &RunTab::launched);
    }
    setContent(makeColumn({m_stack}));
    layout()->setContentsMargins({});
}

bool ModelTab::suits(const RunSummary& run) const
{
    return run.type() != nullptr &&
           (m_tabs.contains(run.job) || (m_showsBorrowedModels && run.type()->borrowedModel));
}

void ModelTab::refresh()
{
    if (m_chosen != nullptr) {
        m_chosen->showRun(m_run);
        return;
    }
    m_background.run(
        [workspace = m_workspace, id = m_run.id, own = m_tabs.contains(m_run.job) ? m_run.job : ""](
            const Progress&) { return own.empty() ? workspace->details(id).modelJob : own; },
        [this](const std::string& job) {
            if (!m_tabs.contains(job))
                return m_view->showHint(
                    tr("Nothing to try"),
                    tr("This model gives vectors, which are in the run's output folder."));
            m_stack->setCurrentWidget(m_chosen = m_tabs.at(job));
            m_chosen->showRun(m_run);
            m_view->showContent();
        });
}

} // namespace lathe
