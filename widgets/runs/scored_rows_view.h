#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/paged_table_model.h"
#include "workspace/api/workspace.h"

#include <QTimer>

namespace lathe {

/// A run's scored rows with the user's own columns: sorted, filtered and saved in the workspace,
/// and fetched a page at a time.
class ScoredRowsView : public QWidget {
    Q_OBJECT

public:
    explicit ScoredRowsView(std::shared_ptr<Workspace> workspace);

    /// The rows are read once the view is visible. "" shows no run.
    void showRun(const std::string& id);
    /// Asks for a file, and writes the rows that pass the filter.
    void askToSave();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void loadColumns();
    void showColumns(const std::vector<std::string>& names);
    void loadRows();

    std::shared_ptr<Workspace> m_workspace;
    std::string m_run;
    bool m_isRequested = false;
    QLineEdit* m_filter = makeFilter(tr("Filter: a word, score>0.9, or column=value"), "rowFilter");
    QLabel* m_count = makeLabel({}, "muted");
    QTableView* m_table = new QTableView;
    PagedTableModel* m_rows = new PagedTableModel({}, m_table);
    Banner* m_problem = new Banner("rowsProblem");
    Banner* m_saved = new Banner("savedRows");
    QTimer m_typingRest;
    Background m_opening;
    Background m_saving;
};

} // namespace lathe
