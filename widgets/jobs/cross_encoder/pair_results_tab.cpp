#include "widgets/jobs/cross_encoder/pair_results_tab.h"

#include "base/numbers.h"
#include "widgets/common/theme.h"

#include <QHeaderView>

namespace lathe {

PairResultsTab::PairResultsTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_slider->setAccessibleName(tr("Threshold"));
    m_slider->setObjectName("threshold");
    m_thresholdLabel->setObjectName("thresholdText");
    m_thresholdLabel->setMinimumWidth(270);
    m_curve->setFixedHeight(200);
    auto* table = new QTableView;
    styleTable(table, tr("Wrong rows"), "wrongRows");
    table->setModel(m_wrongRows);
    table->setWordWrap(true);
    table->setShowGrid(true);
    table->verticalHeader()->setDefaultSectionSize(62);
    table->setColumnWidth(WrongRowsModel::Row, 50);
    table->setColumnWidth(WrongRowsModel::Mistake, 68);
    table->setColumnWidth(WrongRowsModel::Score, 50);
    for (const int column : {WrongRowsModel::Left, WrongRowsModel::Right})
        table->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
    setContent(makeColumn({makeRow({m_split, {m_slider, 1}, m_thresholdLabel, m_reset}, 12),
                           makeRow({{m_confusion, 1}, {m_curve, 1}}),
                           m_textProblem,
                           {table, 1}}));
    connect(m_split, &QComboBox::activated, this, &PairResultsTab::loadSplit);
    connect(m_reset, &QPushButton::clicked, this, &PairResultsTab::useChosenThreshold);
    connect(m_slider, &QSlider::valueChanged, this, [this](int index) {
        // What is counted is the number that is shown, so that scoring with it gives the same.
        showThreshold(thresholdBetween(index > 0 ? m_points.at(index - 1).threshold : 0,
                                       m_points.at(index).threshold));
    });
}

void PairResultsTab::clear()
{
    m_split->clear();
}

void PairResultsTab::refresh()
{
    if (!showsNoMetrics(false) && m_split->count() == 0) {
        m_split->offerSplitsOf(m_run);
        loadSplit();
    }
}

void PairResultsTab::loadSplit()
{
    m_background.run(
        [workspace = m_workspace, id = m_run.id, split = m_split->split()](const Progress&) {
            auto results = std::make_shared<const SplitResults>(workspace->results(id, split));
            return std::pair(results, precisionRecallCurve(results->predictions.scored));
        },
        [this](const auto& answer) {
            m_results = answer.first;
            m_points.assign(answer.second.rbegin(), answer.second.rend());
            const QString problem = translated(m_results->textProblem);
            m_textProblem->say("warning", problem.isEmpty()
                                              ? problem
                                              : tr("The rows' text cannot be shown. ") + problem);
            useChosenThreshold();
            m_view->showContent();
        });
}

void PairResultsTab::useChosenThreshold()
{
    const double chosen = m_run.result.value("threshold", 0.5);
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, std::max(0, static_cast<int>(m_points.size()) - 1));
    m_slider->setValue(static_cast<int>(
        std::ranges::lower_bound(m_points, chosen, {}, &OperatingPoint::threshold) -
        m_points.begin()));
    showThreshold(chosen);
}

void PairResultsTab::showThreshold(double threshold)
{
    const bool chosen = threshold == m_run.result.value("threshold", 0.5);
    m_thresholdLabel->setText((chosen ? tr("Threshold %1, chosen on validation")
                                      : tr("Threshold %1, not the model's own"))
                                  .arg(fromStd(formatNumber(threshold))));
    m_reset->setEnabled(!chosen);
    const Confusion confusion = confusionAt(m_results->predictions.scored, threshold);
    m_confusion->setConfusion(confusion);
    m_wrongRows->show(m_results, threshold);

    Curve curve{tr("precision"), theme().ofPlace(m_run.labels.colour)};
    for (auto point = m_points.rbegin(); point != m_points.rend(); ++point) {
        curve.x.push_back(point->confusion.recall());
        curve.y.push_back(point->confusion.precision());
    }
    m_curve->setData({.xName = tr("recall"),
                      .curves = {curve},
                      .highlight = std::pair(confusion.recall(), confusion.precision()),
                      .unitSquare = true});
}

} // namespace lathe
