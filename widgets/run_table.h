#pragma once

#include "widgets/run_list_model.h"

#include <QSortFilterProxyModel>
#include <QTableView>

namespace lathe {

/// The sortable, filterable table of runs.
class RunTable : public QTableView {
    Q_OBJECT

public:
    RunTable();

    void setRuns(const std::vector<RunSummary>& runs) { m_runs->setRuns(runs); }
    void setFilter(const QString& text) { m_shown->setFilterFixedString(text); }

    /// Null when none is selected.
    const RunSummary* selectedRun() const;
    /// False when no such run is shown.
    bool selectRun(const std::string& id);

private:
    RunListModel* m_runs = new RunListModel(this);
    QSortFilterProxyModel* m_shown = new QSortFilterProxyModel(this);
};

} // namespace lathe
