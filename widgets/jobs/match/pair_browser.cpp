#include "widgets/jobs/match/pair_browser.h"

#include <QHeaderView>

namespace lathe {
namespace {

enum ListChoice { MatchList, OtherList, SpecialList };
/// Each row has three cells that are shown, and then the number of its pair or its record.
constexpr int numberCell = 3;

QStringList cellsOfLine(const PairLine& line)
{
    return {(line.isMatch ? "✓ " : "") + QString::number(line.score, 'f', 3),
            fromStd(line.left).simplified(), fromStd(line.right).simplified(),
            QString::number(line.number)};
}

QStringList cellsOfLine(const RecordLine& line)
{
    return {line.cluster  ? QString::number(*line.cluster)
            : line.isLeft ? PairBrowser::tr("left")
                          : PairBrowser::tr("right"),
            fromStd(line.id), fromStd(line.text).simplified(), QString::number(line.record)};
}

} // namespace

PairBrowser::PairBrowser(std::shared_ptr<Workspace> workspace) : m_workspace(std::move(workspace))
{
    m_which->setObjectName("whichPairs");
    m_which->setAccessibleName(tr("What to list"));
    m_which->addItems({tr("Matches, least sure first"), tr("Other candidates, likeliest first")});
    m_which->setMaximumWidth(260);
    styleTable(m_table, tr("Pairs and records"), "pairs");
    m_table->setModel(m_rows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_card->setPlaceholderText(tr("Select a pair to see why it has its score."));
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_table);
    splitter->addWidget(m_card);
    splitter->setSizes({300, 400});
    setLayout(makeColumn({makeRow({m_which, {m_search, 1}}),
                          m_problem,
                          {splitter, 1},
                          makeRow({nullptr, m_leftCandidates, m_rightCandidates, m_cluster})},
                         6));
    layout()->setContentsMargins({});

    connect(m_which, &QComboBox::activated, this, [this](int choice) {
        if (choice != SpecialList)
            listByScore();
    });
    connect(m_search, &QLineEdit::returnPressed, this, &PairBrowser::listFound);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &PairBrowser::takeSelection);
    // A list of pairs opens at its first, so that the card is never empty without a reason.
    connect(
        m_rows, &QAbstractItemModel::modelReset, this,
        [this] {
            if (!m_listsRecords && m_rows->rowCount() > 0)
                m_table->selectRow(0);
        },
        Qt::QueuedConnection);
    connect(m_rows, &QAbstractItemModel::dataChanged, this, [this] {
        if (!m_card->pair() && !m_explaining.isBusy())
            takeSelection();
    });
    connect(m_leftCandidates, &QPushButton::clicked, this, [this] {
        listCandidatesOf(m_card->pair()->leftRecord, fromStd(m_card->pair()->leftId));
    });
    connect(m_rightCandidates, &QPushButton::clicked, this, [this] {
        listCandidatesOf(m_card->pair()->rightRecord, fromStd(m_card->pair()->rightId));
    });
    connect(m_cluster, &QPushButton::clicked, this,
            [this] { listClusterOf(m_card->pair()->leftRecord, fromStd(m_card->pair()->leftId)); });
    connect(m_rows, &PagedTableModel::failed, &m_explaining, &Background::failed);
    m_problem->follow(m_explaining);
}

void PairBrowser::showRun(const std::string& id, bool isOneTable)
{
    m_run = id;
    m_isOneTable = isOneTable;
    m_cluster->setVisible(isOneTable);
    m_which->setCurrentIndex(MatchList);
    listByScore();
}

void PairBrowser::clear()
{
    m_explaining.cancel();
    m_rows->clear();
    m_search->clear();
    m_problem->hide();
    showPair(std::nullopt);
}

template <typename Question>
void PairBrowser::list(Question question, const QString& title)
{
    m_explaining.cancel();
    m_problem->hide();
    m_rows->clear();
    showPair(std::nullopt);
    m_which->removeItem(SpecialList);
    if (!title.isEmpty()) {
        m_which->addItem(title);
        m_which->setCurrentIndex(SpecialList);
    }
    m_listsRecords = std::is_same_v<typename Question::Answer, Page<RecordLine>>;
    m_rows->setTitles(m_listsRecords ? QStringList{m_isOneTable ? tr("Cluster") : tr("Table"),
                                                   tr("Id"), tr("Record")}
                                     : QStringList{tr("Score"), tr("Left"), tr("Right")});
    m_card->setPlaceholderText(m_listsRecords ? tr("Select a record to see its candidates.")
                                              : tr("Select a pair to see why it has its score."));
    m_table->setColumnWidth(0, 70);
    m_table->horizontalHeader()->setSectionResizeMode(1, m_listsRecords ? QHeaderView::Interactive
                                                                        : QHeaderView::Stretch);
    m_table->horizontalHeader()->setSectionResizeMode(2, QHeaderView::Stretch);
    if (m_listsRecords)
        m_table->setColumnWidth(1, 110);
    m_rows->show([workspace = m_workspace, run = m_run, question](const PageRequest& page,
                                                                  const Progress& progress) {
        Question paged = question;
        paged.page = page;
        return rowsOf(workspace->ask(run, paged, progress),
                      [](const auto& line) { return cellsOfLine(line); });
    });
}

void PairBrowser::listByScore()
{
    list(ListPairsByScore{m_which->currentIndex() == MatchList}, {});
}

void PairBrowser::listFound()
{
    if (const std::string text = textOf(m_search); !text.empty())
        return list(FindRecords{text}, tr("Records with “%1”").arg(fromStd(text).left(30)));
    m_which->setCurrentIndex(MatchList);
    listByScore();
}

void PairBrowser::listCandidatesOf(std::uint32_t record, const QString& id)
{
    list(ListCandidatesOf{record}, tr("Candidates of %1").arg(id.left(30)));
}

void PairBrowser::listClusterOf(std::uint32_t record, const QString& id)
{
    list(ListClusterOf{record}, tr("Cluster of %1").arg(id.left(30)));
}

void PairBrowser::takeSelection()
{
    const QModelIndexList selected = m_table->selectionModel()->selectedRows();
    const QString number =
        selected.isEmpty() ? QString() : m_rows->cell(selected.front().row(), numberCell);
    m_explaining.cancel();
    if (number.isEmpty())
        return showPair(std::nullopt);
    if (m_listsRecords) {
        // The model cannot be replaced while the view is handling the click.
        QMetaObject::invokeMethod(
            this,
            [this, run = m_run, number, id = m_rows->cell(selected.front().row(), 1)] {
                if (run == m_run)
                    listCandidatesOf(number.toUInt(), id);
            },
            Qt::QueuedConnection);
        return;
    }
    m_explaining.run(
        [workspace = m_workspace, run = m_run, question = ExplainPair{number.toULongLong()}](
            const Progress& progress) { return workspace->ask(run, question, progress); },
        [this](const ExplainedPair& pair) { showPair(pair); });
}

void PairBrowser::showPair(const std::optional<ExplainedPair>& pair)
{
    m_card->showPair(pair);
    for (QPushButton* button : {m_leftCandidates, m_rightCandidates, m_cluster})
        button->setEnabled(pair.has_value());
}

} // namespace lathe
