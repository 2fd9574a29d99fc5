#pragma once

#include "widgets/runs/run_tab.h"

#include <QTableWidget>

namespace lathe {

/// The results of a corpus, tokenizer or encode run: a summary above a table of each split's
/// statistics.
class SplitStatisticsTab : public RunTab {
    Q_OBJECT

public:
    /// `summarise` puts a run's result into a sentence or two.
    SplitStatisticsTab(std::shared_ptr<Workspace> workspace,
                       QString (*summarise)(const Json& result));

protected:
    void addBelow(QWidget* more) { m_column->addWidget(more, 1); }
    /// Fills the widgets given to addBelow(). Called once for each finished run that is shown.
    virtual void showMore() {}

private:
    void clear() override { m_filled = false; }
    void refresh() override;
    void showMetrics();

    QString (*m_summarise)(const Json&);
    bool m_filled = false;
    QLabel* m_summary = makeParagraph();
    QTableWidget* m_metrics = new QTableWidget;
    QBoxLayout* m_column = makeColumn({m_summary, {m_metrics, 1}}, 10);
};

} // namespace lathe
