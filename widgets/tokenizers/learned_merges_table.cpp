#include "widgets/tokenizers/learned_merges_table.h"

#include "widgets/common/token_style.h"

#include <QHeaderView>

namespace lathe {
namespace {

/// The rows of a LearnedMergesTable. The tooltip of the examples has each one on its own line.
class LearnedMergesModel : public PagedTableModel {
public:
    /// The cells after Examples are not shown as columns.
    enum Cell { Merge, Score, Count, Examples, ExampleLines, FirstExample, Pair };

    using PagedTableModel::PagedTableModel;

    static Row rowOf(const LearnedMerge& merge)
    {
        QStringList examples;
        for (const std::string& example : merge.examples)
            examples << fromStd(example);
        return {visibleText(merge.left) + " + " + visibleText(merge.right),
                QString::number(merge.score, 'f', 2),
                QString("%L1").arg(merge.count),
                examples.join("   |   ").left(600),
                examples.join('\n'),
                examples.value(0),
                QString::number(merge.pair)};
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role == Qt::ToolTipRole && index.column() == Examples)
            return plainTooltip(cell(index.row(), ExampleLines));
        return PagedTableModel::data(index, role);
    }
};

} // namespace

LearnedMergesTable::LearnedMergesTable(std::shared_ptr<Workspace> workspace, int side)
    : m_workspace(std::move(workspace)), m_side(side),
      m_model(
          new LearnedMergesModel({tr("Merge"), tr("Score"), tr("Count"), tr("Examples")}, m_table))
{
    m_language->setObjectName(QString("tableLanguage%1").arg(side));
    m_language->setAccessibleName(tr("The language of this table"));
    m_language->setMinimumWidth(110);
    styleTable(m_table, tr("Learned merges"), side == 0 ? "learned0" : "learned1");
    m_table->setModel(m_model);
    QHeaderView* header = m_table->horizontalHeader();
    header->setStretchLastSection(true);
    header->setDefaultSectionSize(62);
    header->setSortIndicatorShown(true);
    header->setSortIndicator(LearnedMergesModel::Score, Qt::DescendingOrder);
    m_table->setColumnWidth(LearnedMergesModel::Merge, 170);
    setLayout(makeColumn({makeRow({m_language, m_count, nullptr}), {m_table, 1}}, 6));

    connect(m_language, &QComboBox::activated, this, &LearnedMergesTable::fetchRows);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &LearnedMergesTable::fetchRows);
    connect(m_model, &PagedTableModel::modelReset, this, &LearnedMergesTable::takeRows);
    connect(m_model, &PagedTableModel::failed, this, &LearnedMergesTable::failed);
    // A row can be selected before it has arrived.
    connect(m_model, &PagedTableModel::dataChanged, this,
            &LearnedMergesTable::rememberSelectedPair);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &LearnedMergesTable::rememberSelectedPair);
    connect(m_table, &QTableView::activated, this, [this](const QModelIndex& index) {
        if (const QString example = m_model->cell(index.row(), LearnedMergesModel::FirstExample);
            !example.isEmpty())
            emit exampleChosen(example);
    });
}

void LearnedMergesTable::open(const std::string& location, const QStringList& languages)
{
    m_location = location;
    m_step.reset();
    m_selectedPair.reset();
    m_model->clear();
    m_count->clear();
    m_language->clear();
    m_language->addItems(languages);
    m_language->setCurrentIndex(m_side < languages.size() ? m_side : 0);
}

void LearnedMergesTable::showStep(std::int64_t step)
{
    m_step = step;
    fetchRows();
}

void LearnedMergesTable::fetchRows()
{
    using Order = ListLearnedMerges::Order;
    if (!m_step)
        return;
    m_followedPair = m_selectedPair;
    m_followedRow = std::make_shared<std::atomic<int>>(-1);
    const QHeaderView* header = m_table->horizontalHeader();
    constexpr std::array orders{Order::Text, Order::Score, Order::Count, Order::Text};
    const ListLearnedMerges list{m_location,
                                 *m_step,
                                 static_cast<std::size_t>(m_language->currentIndex()),
                                 orders.at(header->sortIndicatorSection()),
                                 header->sortIndicatorOrder() == Qt::DescendingOrder,
                                 m_followedPair};
    m_model->show([workspace = m_workspace, list, row = m_followedRow](const PageRequest& page,
                                                                       const Progress& progress) {
        ListLearnedMerges question = list;
        question.page = page;
        const LearnedMergePage answer = workspace->inspect(question, progress);
        *row = answer.followedRow ? static_cast<int>(*answer.followedRow) : -1;
        return rowsOf(answer.merges, LearnedMergesModel::rowOf);
    });
}

void LearnedMergesTable::takeRows()
{
    if (!m_step)
        return;
    m_count->setText(tr("%L1 pairs score above 0").arg(m_model->rowCount()));
    if (m_selectedPair == m_followedPair)
        m_table->selectRow(*m_followedRow);
    else // another pair was selected while these rows were being fetched
        fetchRows();
    emit rowsArrived();
}

void LearnedMergesTable::rememberSelectedPair()
{
    const QModelIndex index = m_table->currentIndex();
    if (const QString pair =
            index.isValid() ? m_model->cell(index.row(), LearnedMergesModel::Pair) : QString();
        !pair.isEmpty())
        m_selectedPair = pair.toULongLong();
}

} // namespace lathe
