#pragma once

#include "widgets/common/run_list_model.h"
#include "workspace/api/run_filter.h"

#include <QLabel>
#include <QLineEdit>
#include <QSortFilterProxyModel>

namespace lathe {

/// A sortable proxy model of the runs that match a filter.
class FilteredRuns : public QSortFilterProxyModel {
    Q_OBJECT

public:
    FilteredRuns(RunListModel* runs, QObject* parent);

    void setFilter(RunFilter filter);
    const RunSummary& runAt(int row) const
    {
        return m_runs->runs()[mapToSource(index(row, 0)).row()];
    }
    const RunListModel& all() const { return *m_runs; }

protected:
    bool filterAcceptsRow(int row, const QModelIndex&) const override
    {
        return m_filter.passes(m_runs->runs()[row]);
    }
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    RunListModel* m_runs;
    RunFilter m_filter;
};

/// The input for a run filter. An invalid filter shows its error and keeps the last valid one.
class RunFilterLine : public QWidget {
    Q_OBJECT

public:
    RunFilterLine(FilteredRuns* runs, const char* objectName);

    QLineEdit* line() const { return m_line; }

private:
    QLineEdit* m_line;
    QLabel* m_problem;
};

} // namespace lathe
