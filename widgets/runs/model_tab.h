#pragma once

#include "widgets/runs/job_views.h"

namespace lathe {

/// The Results, Try it or Review tab: it shows a run in the view of the job that trained its model.
class ModelTab : public RunTab {
    Q_OBJECT

public:
    ModelTab(const std::shared_ptr<Workspace>& workspace, JobViews::MakeTab JobViews::*which);

    /// Whether the run's job has this tab, or uses a model that another job trained.
    bool suits(const RunSummary& run) const;

private:
    void clear() override { m_chosen = nullptr; }
    void refresh() override;

    bool m_showsBorrowedModels;
    QStackedWidget* m_stack = new QStackedWidget;
    std::map<std::string, RunTab*> m_tabs; ///< by job name
    RunTab* m_chosen = nullptr;
};

} // namespace lathe
