#pragma once

#include "widgets/common/run_filter_line.h"

#include <QTableView>

namespace lathe {

/// The sortable, filterable table of runs. It remembers its columns.
class RunTable : public QTableView {
    Q_OBJECT

public:
    explicit RunTable(RunListModel* runs);
    ~RunTable() override;

    FilteredRuns* shown() const { return m_shown; }

    /// The field names of the visible columns.
    const QStringList& columns() const { return m_columns; }
    void setColumns(const QStringList& fields);

    int selectedCount() const { return static_cast<int>(selectedRowNumbers().size()); }
    /// The selected runs, in display order.
    std::vector<RunSummary> selectedRuns() const;
    void selectRun(const std::string& id);

private:
    std::vector<int> selectedRowNumbers() const;

    RunListModel* m_runs;
    FilteredRuns* m_shown;
    QStringList m_columns;
};

} // namespace lathe
