#pragma once

#include "widgets/run_tab.h"

namespace lathe {

/// Shows a run in one of two tabs, by the kind of its model, or in a third if it has none.
class ModelTab : public RunTab {
    Q_OBJECT

public:
    ModelTab(std::shared_ptr<Workspace> workspace, RunTab* forPairs, RunTab* forClasses,
             RunTab* forText = nullptr);

private:
    void clear() override { m_chosen = nullptr; }
    void refresh() override;

    QStackedWidget* m_tabs = new QStackedWidget;
    RunTab* m_chosen = nullptr;
};

} // namespace lathe
