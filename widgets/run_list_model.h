#pragma once

#include "workspace/run_summary.h"

#include <QAbstractTableModel>

namespace lathe {

/// The runs of a workspace. An update keeps the rows that stay, and so the selection.
class RunListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { State, Name, Kind, Advance, Best, Age, ColumnCount };
    enum Role { SortRole = Qt::UserRole, IdRole, ShareDoneRole, StateRole };

    using QAbstractTableModel::QAbstractTableModel;

    void setRuns(const std::vector<RunSummary>& runs);
    const std::vector<RunSummary>& runs() const { return m_runs; }

    static QString stateText(RunState state);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    static QString textOf(const RunSummary& run, int column);
    static QString ageText(double created);

    std::vector<RunSummary> m_runs;
};

} // namespace lathe
