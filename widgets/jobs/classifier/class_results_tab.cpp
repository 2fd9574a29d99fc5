#include "widgets/jobs/classifier/class_results_tab.h"

#include "widgets/common/table_copy.h"

#include <QHeaderView>

#include <numeric>

namespace lathe {

ClassResultsTab::ClassResultsTab(std::shared_ptr<Workspace> workspace)
    : RunTab(std::move(workspace))
{
    m_split->setObjectName("classSplit");
    m_source->setObjectName("classSource");
    QBoxLayout* metrics = makeRow({}, 36);
    const QStringList names{tr("Macro-F1"), tr("Accuracy"), tr("Balanced accuracy")};
    for (int i = 0; i < names.size(); ++i) {
        m_metrics[i] = makeLabel({}, "metric");
        metrics->addLayout(makeColumn({makeLabel(names[i], "muted"), m_metrics[i]}, 0));
    }
    m_metrics[0]->setObjectName("macroF1");

    styleTable(m_matrix, tr("Metrics and confusion matrix, by class"), "classMatrix");
    m_matrix->setModel(m_matrixModel);
    m_matrix->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_matrix->setSelectionMode(QAbstractItemView::SingleSelection);
    m_matrix->verticalHeader()->show();
    m_matrix->verticalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_matrix->horizontalHeader()->setDefaultAlignment(Qt::AlignCenter);
    m_matrix->horizontalHeader()->setTextElideMode(Qt::ElideMiddle);
    m_matrix->setCornerButtonEnabled(false);
    addCopyMenu(m_matrix);
    styleTable(m_mistakes, tr("Misclassified rows"), "classMistakes");
    m_mistakes->setModel(m_mistakesModel);
    m_mistakes->horizontalHeader()->setStretchLastSection(true);
    for (const int column : {0, 3}) // the row and the score
        m_mistakes->setColumnWidth(column, 56);
    m_corrections = new CorrectionBar(m_workspace, m_mistakes, 1);
    connect(m_corrections, &CorrectionBar::launched, this, &RunTab::launched);

    setContent(makeColumn(
        {makeFrame(makeRow({metrics, nullptr, m_source, m_split}, 12), "card", 10),
         makeLabel(
             tr("Per-class metrics and confusion matrix (rows: true label, columns: prediction)"),
             "muted"),
         m_matrix,
         m_mistakesTitle,
         m_textProblem,
         {m_mistakes, 1},
         m_corrections},
        6));
    connect(m_split, &QComboBox::activated, this, &ClassResultsTab::load);
    connect(m_matrix->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ClassResultsTab::loadMistakes);
    connect(m_mistakesModel, &QAbstractItemModel::modelReset, this,
            &ClassResultsTab::showMistakesTitle);
    connect(m_mistakesModel, &PagedTableModel::failed, &m_background, &Background::failed);
    // A checkpoint can be pruned while it is read, so a live view tries again.
    connect(&m_background, &Background::failed, this, [this] {
        if (isActive(m_run.state))
            m_loaded.reset();
    });
}

void ClassResultsTab::clear()
{
    m_loaded.reset();
    m_results.reset();
    m_mistakesModel->clear();
    m_matrix->clearSelection();
}

void ClassResultsTab::refresh()
{
    const std::pair wanted(m_run.state, m_run.progress.bestStep);
    if (showsNoMetrics(m_run.progress.bestStep > 0) || m_loaded == wanted)
        return;
    m_loaded = wanted;
    m_split->offerSplitsOf(m_run);
    load();
}

void ClassResultsTab::load()
{
    m_background.run(
        [workspace = m_workspace, id = m_run.id,
         split = m_split->split()](const Progress& progress) {
            return std::make_shared<const ClassResults>(
                workspace->ask(id, ReadClassResults{split}, progress));
        },
        [this](const std::shared_ptr<const ClassResults>& results) { showResults(results); });
}

void ClassResultsTab::showResults(const std::shared_ptr<const ClassResults>& results)
{
    m_results = results;
    const ClassConfusion confusion = results->confusion();
    const std::array metrics{confusion.macroF1(), confusion.accuracy(),
                             confusion.balancedAccuracy()};
    for (std::size_t i = 0; i < metrics.size(); ++i)
        m_metrics[i]->setText(QString::number(metrics[i], 'f', 3));
    m_source->setText((m_loaded.value().first == RunState::Finished ? tr("Weights from step %1")
                                                                    : tr("Best so far, at step %1"))
                          .arg(results->step));
    const QString problem = translated(results->textProblem);
    m_textProblem->say("warning", problem.isEmpty()
                                      ? problem
                                      : tr("The rows' values cannot be shown. ") + problem);
    m_corrections->setVisible(results->mistakes > 0U && problem.isEmpty());
    QStringList titles;
    for (const std::string& name : results->classes)
        titles << fromStd(name);
    if (results->mistakes > 0U)
        m_corrections->showSplit(m_run.id, m_split->split(), results->classes, titles);
    m_matrixModel->show(results);
    fitMatrix();
    loadMistakes();
    m_view->showContent();
}

void ClassResultsTab::resizeEvent(QResizeEvent* event)
{
    RunTab::resizeEvent(event);
    if (m_results)
        fitMatrix();
}

void ClassResultsTab::fitMatrix()
{
    const int maxRowsShown = std::max(4, height() / 80); // the errors need the rest
    QHeaderView* header = m_matrix->horizontalHeader();
    std::vector<int> widths(header->count());
    for (int column = 0; column < header->count(); ++column)
        widths[column] = std::clamp(header->sectionSizeHint(column),
                                    column < ClassMatrixModel::FirstClass ? 48 : 36, 96);
    const int spare = width() - m_matrix->verticalHeader()->sizeHint().width() - 20 -
                      std::reduce(widths.begin(), widths.end());
    for (int column = 0; column < header->count(); ++column)
        header->resizeSection(column, widths[column] + std::max(0, spare / header->count()));
    m_matrix->setFixedHeight(header->sizeHint().height() + 18 +
                             m_matrix->rowHeight(0) *
                                 std::min(maxRowsShown, m_matrixModel->rowCount()));
}

void ClassResultsTab::loadMistakes()
{
    if (!m_results || m_results->mistakes.value_or(0) == 0)
        return m_mistakesModel->clear();
    const QModelIndex cell = m_matrix->selectionModel()->selectedIndexes().value(0);
    const int prediction = cell.column() - ClassMatrixModel::FirstClass;
    m_mistakesModel->show([workspace = m_workspace, id = m_run.id, results = m_results,
                           split = m_split->split(), label = cell.row(),
                           prediction = prediction == cell.row() ? -1 : prediction](
                              const PageRequest& page, const Progress& progress) {
        return rowsOf(
            workspace->ask(id, ListClassMistakes{split, label, prediction, page}, progress),
            [&](const ClassMistake& mistake) {
                const ClassPrediction& said = mistake.prediction;
                return QStringList{QString::number(said.row),
                                   fromStd(results->classes.at(said.label)),
                                   fromStd(results->classes.at(said.prediction)),
                                   QString::number(said.score, 'f', 3),
                                   fromStd(mistake.text),
                                   QString::number(said.label),
                                   QString::number(said.prediction)};
            });
    });
}

void ClassResultsTab::showMistakesTitle()
{
    if (!m_results)
        return;
    const QModelIndex cell = m_matrix->selectionModel()->selectedIndexes().value(0);
    const std::optional<std::uint64_t> mistakes = m_results->mistakes;
    const int shown = m_mistakesModel->rowCount();
    m_mistakesTitle->setText(
        !mistakes ? tr("Misclassified rows appear here when the run finishes.")
        : cell.isValid()
            ? tr("Misclassified: %L1 of %L2. Ctrl-click the selected cell to see all.")
                  .arg(shown)
                  .arg(*mistakes)
            : tr("Misclassified: %L1. Click a cell above to see only its rows.").arg(shown));
}

} // namespace lathe
