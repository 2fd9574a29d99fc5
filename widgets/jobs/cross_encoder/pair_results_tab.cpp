#include "widgets/jobs/cross_encoder/pair_results_tab.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/cells/number_cells.h"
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
            QString::number(pair.scored.score, 'f', 3),
            fromStd(pair.left),
            fromStd(pair.right),
            pair.scored.label ? "1" : "0",
            pair.scored.label ? "0" : "1"};
}

} // namespace

PairResultsTab::PairResultsTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_slider->setAccessibleName(tr("Threshold"));
    m_slider->setObjectName("threshold");
    m_thresholdLabel->setObjectName("thresholdText");
    m_thresholdLabel->setMinimumWidth(270);
    m_curve->setFixedHeight(190);
    m_goal->setObjectName("thresholdGoal");
    m_goal->setAccessibleName(tr("What is typed"));
    m_goal->addItems({tr("Threshold"), tr("Precision at least"), tr("Recall at least")});
    m_typed->setFixedWidth(90);
    QPushButton* score = makeButton(tr("Score a file…"), "scoreWithThreshold");
    score->setToolTip(tr("Score a file with this model and this threshold"));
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
    m_corrections = new CorrectionBar(m_workspace, table, MistakeColumn);
    setContent(makeColumn({makeRow({m_split, {m_slider, 1}, m_goal, m_typed, m_reset}),
                           makeRow({{m_thresholdLabel, 1}, score}),
                           m_goalProblem,
                           makeRow({{m_confusion, 1}, {m_curve, 1}}),
                           m_textProblem,
                           {table, 1},
                           m_corrections},
                          6));
    connect(m_split, &QComboBox::activated, this, &PairResultsTab::loadSplit);
    connect(m_reset, &QPushButton::clicked, m_typed, &QLineEdit::clear);
    connect(m_reset, &QPushButton::clicked, this, &PairResultsTab::useChosenThreshold);
    connect(m_slider, &QSlider::valueChanged, this, [this](int index) {
        m_typed->clear();
        showPoint(m_results.points.at(index));
    });
    connect(m_typed, &QLineEdit::returnPressed, this, &PairResultsTab::useTypedThreshold);
    connect(m_goal, &QComboBox::activated, this, &PairResultsTab::useTypedThreshold);
    connect(score, &QPushButton::clicked, this, &PairResultsTab::scoreWithThreshold);
    connect(m_corrections, &CorrectionBar::launched, this, &RunTab::launched);
    m_goalProblem->follow(m_finding);
    m_sliderRest.setInterval(150);
    connect(&m_sliderRest, &QTimer::timeout, this, &PairResultsTab::loadWrongRows);
    connect(m_wrongRows, &PagedTableModel::failed, &m_background, &Background::failed);
}

void PairResultsTab::clear()
{
    m_sliderRest.stop();
    m_finding.cancel();
    m_typed->clear();
    m_loaded.reset();
    m_wrongRows->clear();
}

void PairResultsTab::refresh()
{
    const std::pair wanted(m_run.state == RunState::Finished, m_run.progress.bestStep);
    if (showsNoMetrics(!isActive(m_run.state) && m_run.progress.bestStep > 0)) {
        m_loaded.reset();
    } else if (std::exchange(m_loaded, wanted) != wanted) {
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
            m_corrections->setVisible(problem.isEmpty());
            m_corrections->showSplit(m_run.id, m_split->split(), {"0", "1"},
                                     {tr("no match"), tr("match")});
            useChosenThreshold();
            useTypedThreshold();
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

void PairResultsTab::useTypedThreshold()
{
    const std::string text = replaced(textOf(m_typed), ",", ".");
    const std::optional<double> value = parseCellNumber(text, DecimalMark::Point);
    if (!value || !(*value >= 0 && *value <= 1))
        return m_goalProblem->say(
            "error", text.empty() ? QString() : tr("Type a number from 0 to 1, or a percentage."));
    FindOperatingPoint question{m_split->split()};
    *std::array{&question.threshold, &question.goal.minPrecision, &question.goal.minRecall}.at(
        m_goal->currentIndex()) = value;
    m_finding.run(
        [workspace = m_workspace, id = m_run.id, question](const Progress& progress) {
            return workspace->ask(id, question, progress);
        },
        [this, isGoal = !question.threshold](const OperatingPoint& point) {
            const QSignalBlocker quiet(m_slider);
            m_slider->setValue(
                static_cast<int>(std::ranges::lower_bound(m_results.points, point.threshold, {},
                                                          &OperatingPoint::threshold) -
                                 m_results.points.begin()));
            showPoint(point);
            if (isGoal)
                m_thresholdLabel->setText(tr("Threshold %1, which gives that on validation")
                                              .arg(fromStd(formatNumber(point.threshold))));
        });
}

void PairResultsTab::scoreWithThreshold()
{
    m_finding.run([workspace = m_workspace, id = m_run.id](
                      const Progress&) { return workspace->details(id).scoringJob.value(); },
                  [this](Job job) {
                      if (m_threshold != m_results.own.threshold)
                          job.set("model.threshold", m_threshold, {});
                      emit newRunRequested(job);
                  });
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
    m_goalProblem->hide();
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
