#pragma once

#include "widgets/runs/run_tab.h"
#include "widgets/runs/split_choice.h"

#include <QTableWidget>

namespace lathe {

/// A merges run's translation retrieval accuracy, by language pair, and its retrieval errors.
class RetrievalResultsTab : public RunTab {
    Q_OBJECT

public:
    explicit RetrievalResultsTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override { m_split->clear(); }
    void refresh() override;
    void showSplit();

    SplitChoice* m_split = new SplitChoice;
    std::array<QLabel*, 3> m_metrics{};
    QTableWidget* m_languages = new QTableWidget;
    QLabel* m_mistakesTitle = makeLabel({}, "muted");
    QTableWidget* m_mistakes = new QTableWidget;
};

} // namespace lathe
