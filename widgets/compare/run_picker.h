#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/run_filter_line.h"
#include "widgets/common/workspace_list.h"
#include "widgets/compare/compared_curves.h"

#include <QComboBox>
#include <QIdentityProxyModel>

namespace lathe {

/// A run that is checked for comparison. Two workspaces can have runs with the same id.
struct PickedRun {
    WorkspaceList::Handle workspace;
    std::string id;

    bool operator==(const PickedRun&) const = default;
};

/// The model of the run picker's list: the name, colour and checkbox of one workspace's runs.
class TickedRuns : public QIdentityProxyModel {
    Q_OBJECT

public:
    TickedRuns(FilteredRuns* runs, QObject* parent);

    /// Checks the runs with these ids. A swatch takes the place of a run's own colour.
    void setTicks(std::map<std::string, std::optional<CurveSwatch>> ticks);

    QVariant data(const QModelIndex& index, int role) const override;

private:
    FilteredRuns* m_runs;
    std::map<std::string, std::optional<CurveSwatch>> m_ticks;
};

/// The filterable checklist of runs to compare. It lists one workspace at a time, and keeps what
/// is checked in the others.
class RunPicker : public QWidget {
    Q_OBJECT

public:
    static constexpr std::size_t most = 200;

    explicit RunPicker(WorkspaceList* workspaces);

    /// The checked runs, in the order in which they were checked.
    const std::vector<PickedRun>& picked() const { return m_picked; }
    /// Checks exactly these runs, up to the first `most`.
    void setPicked(std::vector<PickedRun> runs);
    /// Overrides the dots with each curve's colour and dash style.
    void setSwatches(std::map<ComparedCurves::RunKey, CurveSwatch> swatches);
    /// Lists that workspace's runs.
    void showWorkspace(const WorkspaceList::Handle& workspace);

signals:
    void pickedChanged();

private:
    QWidget* makeList();
    void toggle(int row);
    void pickAllShown();
    void showTicks();
    void showWorkspaceNames();

    WorkspaceList* m_workspaces;
    WorkspaceList::Handle m_listed;
    std::vector<PickedRun> m_picked;
    std::map<ComparedCurves::RunKey, CurveSwatch> m_swatches;
    std::vector<WorkspaceAddress> m_addresses; ///< one for each item of m_workspaceBox
    QComboBox* m_workspaceBox = new QComboBox;
    Banner* m_banner = new Banner("pickBanner");
    QBoxLayout* m_listPlace = makeColumn({});
    QWidget* m_list = nullptr; ///< owns the two models below
    FilteredRuns* m_shown = nullptr;
    TickedRuns* m_ticks = nullptr;
    QLabel* m_count = makeLabel({}, "muted");
    Background m_opening;
};

} // namespace lathe
