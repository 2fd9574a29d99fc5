#include "widgets/run_tab.h"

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

void RunTab::showRun(const RunSummary& run)
{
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
