#include "widgets/model_tab.h"

#include "jobs/text_options.h"

namespace lathe {

ModelTab::ModelTab(std::shared_ptr<Workspace> workspace, RunTab* forPairs, RunTab* forClasses,
                   RunTab* forText)
    : RunTab(std::move(workspace))
{
    m_tabs->addWidget(forPairs);
    m_tabs->addWidget(forClasses);
    if (forText != nullptr)
        m_tabs->addWidget(forText);
    setContent(makeColumn({m_tabs}));
    layout()->setContentsMargins({});
}

void ModelTab::refresh()
{
    if (m_chosen != nullptr) {
        m_chosen->showRun(m_run);
        return;
    }
    m_background.run([workspace = m_workspace, id = m_run.id](
                         const Progress&) { return workspace->details(id).usesClassifier; },
                     [this](bool classes) {
                         m_tabs->setCurrentIndex(isTextJob(m_run.job) ? 2 : classes ? 1 : 0);
                         m_chosen = static_cast<RunTab*>(m_tabs->currentWidget());
                         m_chosen->showRun(m_run);
                         m_view->showContent();
                     });
}

} // namespace lathe
