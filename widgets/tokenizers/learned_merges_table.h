#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/paged_table_model.h"
#include "widgets/tokenizers/opened_tokenizer.h"

#include <QComboBox>

namespace lathe {

/// A sortable table of the pairs that score above 0 in one language. The selection stays on its
/// pair when the step or the order changes, so that one merge can be watched during training.
class LearnedMergesTable : public QWidget {
    Q_OBJECT

public:
    /// `side` is 0 or 1: the suffix of its widgets' object names, and the language it starts with.
    LearnedMergesTable(std::shared_ptr<Workspace> workspace, int side);

    /// Empties the table, and offers the languages of the merges at `location`.
    void open(const std::string& location, const QStringList& languages);
    void showStep(std::int64_t step);

signals:
    void rowsArrived();
    void failed(const lathe::Failure& failure);
    void exampleChosen(const QString& sentence);

private:
    void fetchRows();
    void takeRows();
    void rememberSelectedPair();

    std::shared_ptr<Workspace> m_workspace;
    int m_side;
    std::string m_location;
    std::optional<std::int64_t> m_step;
    std::optional<std::size_t> m_selectedPair;
    std::optional<std::size_t> m_followedPair;       ///< the selected pair at the last fetchRows()
    std::shared_ptr<std::atomic<int>> m_followedRow; ///< its row or -1, set by the fetching thread
    QComboBox* m_language = new QComboBox;
    QLabel* m_count = makeLabel({}, "muted");
    QTableView* m_table = new QTableView;
    PagedTableModel* m_model;
};

} // namespace lathe
