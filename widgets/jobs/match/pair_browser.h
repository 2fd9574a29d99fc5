#pragma once

#include "jobs/match/match_questions.h"
#include "widgets/common/notices.h"
#include "widgets/common/paged_table_model.h"
#include "widgets/jobs/match/pair_card.h"
#include "workspace/api/workspace.h"

#include <QComboBox>

namespace lathe {

/// Lists a match run's pairs or records, and explains the selected pair.
class PairBrowser : public QWidget {
    Q_OBJECT

public:
    explicit PairBrowser(std::shared_ptr<Workspace> workspace);

    void showRun(const std::string& id, bool isOneTable);
    void clear();

private:
    void listByScore();
    void listFound();
    void listCandidatesOf(std::uint32_t record, const QString& id);
    void listClusterOf(std::uint32_t record, const QString& id);
    template <typename Question>
    void list(Question question, const QString& title);
    void takeSelection();
    void showPair(const std::optional<ExplainedPair>& pair);

    std::shared_ptr<Workspace> m_workspace;
    std::string m_run;
    bool m_isOneTable = false;
    bool m_listsRecords = false;
    QComboBox* m_which = new QComboBox;
    QLineEdit* m_search = makeFilter(tr("Find a record by id or text"), "findRecord");
    QTableView* m_table = new QTableView;
    PagedTableModel* m_rows = new PagedTableModel({}, this);
    PairCard* m_card = new PairCard(PairCard::Evidence::Shown, "explainedPair");
    QPushButton* m_leftCandidates = makeButton(tr("Left's candidates"), "leftCandidates");
    QPushButton* m_rightCandidates = makeButton(tr("Right's candidates"), "rightCandidates");
    QPushButton* m_cluster = makeButton(tr("Cluster"), "showCluster");
    Banner* m_problem = new Banner("pairProblem");
    Background m_explaining;
};

} // namespace lathe
