#pragma once

#include "widgets/runs/run_organiser.h"
#include "widgets/runs/run_table.h"
#include "widgets/runs/run_view.h"

#include <QSplitter>

namespace lathe {

/// The Runs page: the table of runs beside the selected run.
class RunsPage : public QWidget {
    Q_OBJECT

public:
    RunsPage(const std::shared_ptr<Workspace>& workspace, RunFeed* feed);

    /// Selects the run as soon as the list has it.
    void showRun(const std::string& id);
    /// The id of the first selected run, else of the run waiting to be selected, or "".
    std::string shownRun() const;
    /// `folders` are given paths.
    void import(const std::vector<Path>& folders) { m_organiser->import(folders); }
    /// Exports the visible rows and columns as CSV.
    void exportTable(const Path& file);

signals:
    void checkpointsRequested(const std::string& id);
    void comparisonRequested(const std::vector<std::string>& ids);
    void exampleRequested();
    void serverRequested();
    void newRunRequested(const lathe::Job& job);
    void tokenizerRequested(const lathe::TokenizerSource& source);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QMenu* makeTableMenu();
    /// Adds the actions on selected runs to the table's context menu, with their shortcuts.
    void addRunActions();
    void askToImport();
    void askForColumns();
    void takeRuns();
    void showSelection();

    RunFeed* m_feed;
    RunTable* m_table;
    RunFilterLine* m_filter;
    RunOrganiser* m_organiser;
    RunView* m_runView;
    QPushButton* m_compare = makeButton(tr("Compare runs"), "compareSelected", "primary");
    ContentOrHint* m_selection;
    QSplitter* m_splitter = new QSplitter;
    ContentOrHint* m_page = nullptr;
    std::string m_wanted; ///< the run to select once it is listed
};

} // namespace lathe
