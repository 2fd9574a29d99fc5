#include "widgets/runs/scored_rows_view.h"

#include "jobs/scored_rows.h"
#include "workspace/api/given_paths.h"

#include <QHeaderView>

namespace lathe {

ScoredRowsView::ScoredRowsView(std::shared_ptr<Workspace> workspace)
    : m_workspace(std::move(workspace))
{
    m_count->setObjectName("rowCount");
    styleTable(m_table, tr("Scored rows"), "scoredRows");
    m_table->setModel(m_rows);
    QHeaderView* header = m_table->horizontalHeader();
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);
    header->setResizeContentsPrecision(100);
    header->setMaximumSectionSize(2000);
    QPushButton* save = makeButton(tr("Save as…"), "saveRows", "primary");
    save->setToolTip(tr("Save the rows that are shown as a workbook, CSV or Parquet"));
    setLayout(makeColumn(
        {makeRow({{m_filter, 1}, m_count, save}, 12), m_problem, m_saved, {m_table, 1}}, 6));

    m_problem->follow(m_opening);
    m_saved->follow(m_saving);
    m_typingRest.setSingleShot(true);
    m_typingRest.setInterval(250);
    connect(m_filter, &QLineEdit::textChanged, &m_typingRest, qOverload<>(&QTimer::start));
    connect(&m_typingRest, &QTimer::timeout, this, &ScoredRowsView::loadRows);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &ScoredRowsView::loadRows);
    connect(save, &QPushButton::clicked, this, &ScoredRowsView::askToSave);
    connect(m_rows, &PagedTableModel::failed, &m_opening, &Background::failed);
    connect(m_rows, &QAbstractItemModel::modelReset, this, [this] {
        m_count->setText(m_rows->columnCount() > 0 ? translated(countOf(m_rows->rowCount(), "row"))
                                                   : QString());
        constexpr int widestColumn = 220;
        for (int column = 0;
             m_rows->rowCount() > 0 && column < std::min(m_rows->columnCount(), 100); ++column) {
            m_table->resizeColumnToContents(column);
            m_table->setColumnWidth(column,
                                    std::min(widestColumn, m_table->columnWidth(column) + 12));
        }
    });
}

void ScoredRowsView::showRun(const std::string& id)
{
    m_run = id;
    m_isRequested = false;
    m_opening.cancel();
    m_rows->clear();
    m_rows->setTitles({});
    m_filter->clear();
    m_table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_problem->hide();
    m_saved->hide();
    if (isVisible())
        loadColumns();
}

void ScoredRowsView::showEvent(QShowEvent* event)
{
    loadColumns();
    QWidget::showEvent(event);
}

void ScoredRowsView::loadColumns()
{
    if (m_run.empty() || std::exchange(m_isRequested, true))
        return;
    m_opening.run(
        [workspace = m_workspace, id = m_run](const Progress& progress) {
            return workspace->ask(id, ReadScoredColumns{}, progress);
        },
        [this](const std::vector<std::string>& names) { showColumns(names); });
}

void ScoredRowsView::showColumns(const std::vector<std::string>& names)
{
    // The answer comes first here, where a wide table would hide it.
    QStringList titles;
    for (const std::string& name : names)
        titles << fromStd(name);
    const qsizetype own = std::max<qsizetype>(0, titles.size() - 2);
    m_rows->setTitles(titles.sliced(own) + titles.first(own));
    loadRows();
}

void ScoredRowsView::loadRows()
{
    const int columns = m_rows->columnCount();
    if (columns < 2)
        return;
    const QHeaderView* header = m_table->horizontalHeader();
    const int sorted = header->sortIndicatorSection();
    const RowSelection selection{textOf(m_filter),
                                 sorted < 0 ? -1 : (sorted + columns - 2) % columns,
                                 header->sortIndicatorOrder() == Qt::DescendingOrder};
    m_problem->hide();
    m_count->setText(tr("Selecting rows…"));
    m_rows->show([workspace = m_workspace, id = m_run, selection](const PageRequest& page,
                                                                  const Progress& progress) {
        return rowsOf(workspace->ask(id, ListScoredRows{selection, page}, progress),
                      [](const std::vector<std::string>& cells) {
                          QStringList shown;
                          for (std::size_t i = 0; i < cells.size(); ++i)
                              shown << fromStd(cells[(i + cells.size() - 2) % cells.size()]);
                          if (shown.size() > 1 && !shown[1].isEmpty())
                              shown[1] = QString::number(shown[1].toDouble(), 'f', 4);
                          return shown;
                      });
    });
}

void ScoredRowsView::askToSave()
{
    const std::string id = m_run;
    const QString file = askForFile(this, tr("Save scored rows"), "xlsx csv parquet");
    if (file.isEmpty())
        return;
    m_saving.append(
        [workspace = m_workspace, id, path = file.toStdString(),
         filter = textOf(m_filter)](const Progress& progress) {
            return saveRowsToGivenFile(*workspace, id, path, filter, progress);
        },
        [this, file](std::uint64_t rows) {
            m_saved->say(
                "note",
                tr("Saved %1 to %2.")
                    .arg(translated(countOf(static_cast<std::int64_t>(rows), "row")), file),
                tr("Dismiss"));
        });
}

} // namespace lathe
