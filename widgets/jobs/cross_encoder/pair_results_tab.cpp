#include "widgets/jobs/cross_encoder/pair_results_tab.h"

#include "base/numbers.h"
#include "widgets/common/theme.h"

#include <QHeaderView>

namespace lathe {
namespace {

enum WrongPairColumn { RowColumn, MistakeColumn, ScoreColumn, LeftColumn, RightColumn };

QStringList cellsOfWrongPair(const WrongPair& pair)
{
    return {QString::number(pair.row),
            pair.scored.label ? PairResultsTab::tr("false negative")
                              : PairResultsTab::tr("false positive"),
            QString::number(pair.scored.score, 'f', 3), fromStd(pair.left), fromStd(pair.right)};
}

} // namespace

PairResultsTab::PairResultsTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_slider->setAccessibleName(tr("Threshold"));
    m_slider->setObjectName("threshold");
    m_thresholdLabel->setObjectName("thresholdText");
    m_thresholdLabel->setMinimumWidth(270);
    m_curve->setFixedHeight(200);
    auto* table = new QTableView;
    styleTable(table, tr("Misclassified rows"), "wrongRows");
    table->setModel(m_wrongRows);
    table->setWordWrap(true);
    table->setShowGrid(true);
    table->verticalHeader()->setDefaultSectionSize(62);
    table->setColumnWidth(RowColumn, 50);
    table->setColumnWidth(MistakeColumn, 76);
    table->setColumnWidth(ScoreColumn, 50);
    for (const int column : {LeftColumn, RightColumn})
        table->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
    setContent(makeColumn({makeRow({m_split, {m_slider, 1}, m_thresholdLabel, m_reset}, 12),
                           makeRow({{m_confusion, 1}, {m_curve, 1}}),
                           m_textProblem,
                           {table, 1}}));
    connect(m_split, &QComboBox::activated, this, &PairResultsTab::loadSplit);
    connect(m_reset, &QPushButton::clicked, this, &PairResultsTab::useChosenThreshold);
    connect(m_slider, &QSlider::valueChanged, this,
            [this](int index) { showPoint(m_results.points.at(index)); });
    m_sliderRest.setInterval(150);
    connect(&m_sliderRest, &QTimer::timeout, this, &PairResultsTab::loadWrongRows);
    connect(m_wrongRows, &PagedTableModel::failed, &m_background, &Background::failed);
}

void PairResultsTab::clear()
{
    m_sliderRest.stop();
    m_split->clear();
    m_wrongRows->clear();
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
        [workspace = m_workspace, id = m_run.id,
         split = m_split->split()](const Progress& progress) {
            return workspace->ask(id, ReadPairCurve{split}, progress);
        },
        [this](const PairCurve& results) {
            m_results = results;
            const QString problem = translated(results.textProblem);
            m_textProblem->say("warning", problem.isEmpty()
                                              ? problem
                                              : tr("The rows' text cannot be shown. ") + problem);
            useChosenThreshold();
            m_view->showContent();
        });
}

void PairResultsTab::useChosenThreshold()
{
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, std::max(0, static_cast<int>(m_results.points.size()) - 1));
    m_slider->setValue(static_cast<int>(m_results.nearestToOwn));
    showPoint(m_results.own);
    loadWrongRows();
}

void PairResultsTab::loadWrongRows()
{
    m_sliderRest.stop();
    m_wrongRows->show([workspace = m_workspace, id = m_run.id, split = m_split->split(),
                       threshold = m_threshold](const PageRequest& page, const Progress& progress) {
        return rowsOf(workspace->ask(id, ListWrongPairs{split, threshold, page}, progress),
                      cellsOfWrongPair);
    });
}

void PairResultsTab::showPoint(const OperatingPoint& point)
{
    const double threshold = point.threshold;
    const Confusion& confusion = point.confusion;
    const bool chosen = threshold == m_results.own.threshold;
    m_thresholdLabel->setText(
        (chosen ? tr("Threshold %1, chosen on validation") : tr("Threshold %1, set manually"))
            .arg(fromStd(formatNumber(threshold))));
    m_reset->setEnabled(!chosen);
    m_confusion->setConfusion(confusion);
    m_threshold = threshold;
    m_sliderRest.start();

    Curve curve{tr("precision"), theme().seriesColour(m_run.labels.colour)};
    for (auto each = m_results.points.rbegin(); each != m_results.points.rend(); ++each) {
        curve.x.push_back(each->confusion.recall());
        curve.y.push_back(each->confusion.precision());
    }
    m_curve->setData({.xName = tr("recall"),
                      .curves = {curve},
                      .highlight = std::pair(confusion.recall(), confusion.precision()),
                      .unitSquare = true});
}

} // namespace lathe
