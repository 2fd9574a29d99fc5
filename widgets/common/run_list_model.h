#pragma once

#include "scheduler/run_summary.h"

#include <QAbstractTableModel>
#include <unordered_map>

namespace lathe {

/// The table model of a workspace's runs. Updates keep existing rows, and so the selection.
class RunListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { State, Name, Kind, Advance, Best, Age, ColumnCount };
    enum Role { SortRole = Qt::UserRole, ColourRole, TagsRole, FractionDoneRole, StateRole };

    using QAbstractTableModel::QAbstractTableModel;

    void apply(std::vector<RunSummary> changed, const std::vector<std::string>& removed);
    /// Null when there is no such run.
    const RunSummary* find(const std::string& id) const;
    /// The field names of the built-in columns, in the order of Column.
    static QStringList builtInColumns()
    {
        return {"state", "name", "job", "step", "best", "started"};
    }
    /// Adds one column per field after the built-in columns, replacing those added before.
    void setFields(const QStringList& fields);
    const QStringList& fields() const { return m_fields; }
    const std::vector<RunSummary>& runs() const { return m_runs; }

    /// The name, followed by the start of the id if another run has that name too.
    QString distinctName(const RunSummary& run) const;
    static QString stateText(RunState state);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textOf(const RunSummary& run, int column) const;
    QVariant sortKeyOf(const RunSummary& run, int column) const;
    void remove(const std::vector<std::string>& ids);
    void countName(const std::string& name, int change);
    static QString ageText(double created);

    std::vector<RunSummary> m_runs;
    std::unordered_map<std::string, int> m_rows;
    std::unordered_map<std::string, int> m_nameCounts;
    bool m_haveTwinsChanged = false; ///< a name has become shared, or is no longer
    QStringList m_fields;
};

} // namespace lathe
