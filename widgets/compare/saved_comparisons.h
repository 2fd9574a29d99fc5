#pragma once

#include "widgets/compare/run_picker.h"

#include <QPushButton>

namespace lathe {

/// What the Compare page shows.
struct ComparisonState {
    std::vector<PickedRun> runs;
    int tab = 0;
    bool groupsSeeds = true;
    QString metricFilter;
};

/// A menu that saves comparisons under a name, and opens them. Each workspace has its own, in the
/// user's settings.
class SavedComparisons : public QPushButton {
    Q_OBJECT

public:
    /// `banner` shows the progress and the errors of opening other workspaces.
    SavedComparisons(WorkspaceList* workspaces, Banner* banner,
                     std::function<ComparisonState()> current);

signals:
    void opened(const lathe::ComparisonState& state);

private:
    QString settingKey() const;
    void fillMenu();
    void askToSave();
    /// Adds the `waiting` runs to `state`, opening their workspaces one after another.
    void openRuns(ComparisonState state, QStringList waiting);

    WorkspaceList* m_workspaces;
    std::function<ComparisonState()> m_current;
    QString m_lastName;
    Background m_opening;
};

} // namespace lathe
