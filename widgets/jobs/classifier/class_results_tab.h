#pragma once

#include "widgets/common/paged_table_model.h"
#include "widgets/jobs/classifier/class_matrix_model.h"
#include "widgets/runs/correction_bar.h"
#include "widgets/runs/run_tab.h"
#include "widgets/runs/split_choice.h"

namespace lathe {

/// A classifier's metrics and confusion matrix, live during training, and its misclassified rows.
class ClassResultsTab : public RunTab {
    Q_OBJECT

public:
    explicit ClassResultsTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override;
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;
    void load();
    void showResults(const std::shared_ptr<const ClassResults>& results);
    void fitMatrix();
    void loadMistakes();
    void showMistakesTitle();

    SplitChoice* m_split = new SplitChoice;
    QLabel* m_source = makeLabel({}, "muted");
    std::array<QLabel*, 3> m_metrics{};
    QTableView* m_matrix = new QTableView;
    ClassMatrixModel* m_matrixModel = new ClassMatrixModel(m_matrix);
    QLabel* m_mistakesTitle = new ElidedLabel("muted");
    Banner* m_textProblem = new Banner("classTextProblem");
    QTableView* m_mistakes = new QTableView;
    PagedTableModel* m_mistakesModel = new PagedTableModel(
        {tr("Row"), tr("Label"), tr("Prediction"), tr("Score"), tr("Values")}, m_mistakes);
    CorrectionBar* m_corrections = nullptr;
    std::shared_ptr<const ClassResults> m_results;
    std::optional<std::pair<RunState, std::int64_t>> m_loaded; ///< (state, best step) when loaded
};

} // namespace lathe
