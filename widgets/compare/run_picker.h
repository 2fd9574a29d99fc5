#pragma once

#include "widgets/common/run_filter_line.h"

#include <QIdentityProxyModel>
#include <QListView>

namespace lathe {

/// The model of the run picker's list: each run's name, colour and checkbox.
class TickedRuns : public QIdentityProxyModel {
    Q_OBJECT

public:
    static constexpr std::size_t most = 200;

    TickedRuns(FilteredRuns* runs, QObject* parent);

    /// The ids of the checked runs, in the order in which they were checked.
    const std::vector<std::string>& ids() const { return m_ids; }
    /// Checks exactly these runs, up to the first `most`.
    void setIds(std::vector<std::string> ids);
    void toggle(int row);
    /// Overrides the dots with each curve's colour and dash style, by run id.
    void setSwatches(std::map<std::string, std::pair<std::int64_t, int>> swatches);

    QVariant data(const QModelIndex& index, int role) const override;

signals:
    void ticksChanged();

private:
    void repaintAll();

    FilteredRuns* m_runs;
    std::vector<std::string> m_ids;
    std::map<std::string, std::pair<std::int64_t, int>> m_swatches;
};

/// The filterable checklist of runs to compare.
class RunPicker : public QWidget {
    Q_OBJECT

public:
    explicit RunPicker(RunListModel* runs);

    TickedRuns* ticks() const { return m_ticks; }

private:
    FilteredRuns* m_shown;
    TickedRuns* m_ticks;
};

} // namespace lathe
