#pragma once

#include "jobs/cross_encoder/pair_questions.h"
#include "widgets/common/paged_table_model.h"
#include "widgets/jobs/cross_encoder/confusion_view.h"
#include "widgets/plot/plot.h"
#include "widgets/runs/correction_bar.h"
#include "widgets/runs/run_tab.h"
#include "widgets/runs/split_choice.h"

#include <QSlider>
#include <QTimer>

namespace lathe {

/// A cross-encoder run's metrics and misclassified pairs, at an adjustable threshold. For one that
/// has stopped, they are those of its best checkpoint.
class PairResultsTab : public RunTab {
    Q_OBJECT

public:
    explicit PairResultsTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override;
    void refresh() override;
    void loadSplit();
    void useChosenThreshold();
    void useTypedThreshold();
    void scoreWithThreshold();
    void showPoint(const OperatingPoint& point);
    void loadWrongRows();

    SplitChoice* m_split = new SplitChoice;
    QSlider* m_slider = new QSlider(Qt::Horizontal);
    QLabel* m_thresholdLabel = makeLabel({}, "muted");
    QPushButton* m_reset = makeButton(tr("Reset"), "resetThreshold");
    QComboBox* m_goal = new QComboBox;
    QLineEdit* m_typed = makeLine(tr("Threshold, precision or recall"), "typedThreshold", "0.9");
    Banner* m_goalProblem = new Banner("thresholdProblem");
    CorrectionBar* m_corrections = nullptr;
    Background m_finding;
    std::optional<std::pair<bool, std::int64_t>> m_loaded; ///< (finished, best step) when loaded
    ConfusionView* m_confusion = new ConfusionView;
    Plot* m_curve = new Plot(tr("Precision-recall curve"));
    Banner* m_textProblem = new Banner("textProblem");
    PagedTableModel* m_wrongRows =
        new PagedTableModel({tr("Row"), tr("Error"), tr("Score"), tr("Left"), tr("Right")}, this);
    double m_threshold = 0;
    QTimer m_sliderRest; ///< the wrong rows are asked for when the slider has come to rest
    PairCurve m_results; ///< the slider has one position for each of its points
};

} // namespace lathe
