#include "widgets/compare/run_picker.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QShortcut>

namespace lathe {

TickedRuns::TickedRuns(FilteredRuns* runs, QObject* parent)
    : QIdentityProxyModel(parent), m_runs(runs)
{
    setSourceModel(runs);
}

void TickedRuns::setIds(std::vector<std::string> ids)
{
    ids.resize(std::min(ids.size(), most));
    m_ids = std::move(ids);
    repaintAll();
    emit ticksChanged();
}

void TickedRuns::toggle(int row)
{
    std::vector<std::string> ids = m_ids;
    if (const std::string& id = m_runs->runAt(row).id; std::erase(ids, id) == 0)
        ids.push_back(id);
    setIds(ids);
}

void TickedRuns::setSwatches(std::map<std::string, std::pair<std::int64_t, int>> swatches)
{
    if (std::exchange(m_swatches, std::move(swatches)) != m_swatches)
        repaintAll();
}

void TickedRuns::repaintAll()
{
    if (rowCount() > 0)
        emit dataChanged(index(0, RunListModel::Name), index(rowCount() - 1, RunListModel::Name));
}

QVariant TickedRuns::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::CheckStateRole && role != Qt::DecorationRole))
        return QIdentityProxyModel::data(index, role);
    const RunSummary& run = m_runs->runAt(index.row());
    if (role == Qt::CheckStateRole)
        return std::ranges::count(m_ids, run.id) > 0 ? Qt::Checked : Qt::Unchecked;
    const auto found = m_swatches.find(run.id);
    const auto [colour, dash] =
        found == m_swatches.end() ? std::pair(run.labels.colour, 0) : found->second;
    return dotOf(theme().seriesColour(colour), dash > 0);
}

RunPicker::RunPicker(RunListModel* runs)
    : m_shown(new FilteredRuns(runs, this)), m_ticks(new TickedRuns(m_shown, this))
{
    m_shown->sort(RunListModel::Age);
    auto* list = new QListView;
    list->setModel(m_ticks);
    list->setModelColumn(RunListModel::Name);
    list->setObjectName("pickedRuns");
    list->setAccessibleName(tr("Runs to compare"));
    list->setUniformItemSizes(true);
    list->setLayoutMode(QListView::Batched);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QLabel* count = makeLabel({}, "muted");
    QPushButton* all = makeButton(tr("All shown"), "pickAll");
    QPushButton* none = makeButton(tr("None"), "pickNone");
    setLayout(makeColumn({new RunFilterLine(m_shown, "pickFilter"),
                          {list, 1},
                          makeRow({{count, 1}, all, none}, 6)}));

    connect(list, &QListView::clicked, this,
            [this](const QModelIndex& index) { m_ticks->toggle(index.row()); });
    new QShortcut(
        Qt::Key_Space, list,
        [this, list] {
            if (list->currentIndex().isValid())
                m_ticks->toggle(list->currentIndex().row());
        },
        Qt::WidgetShortcut);
    connect(none, &QPushButton::clicked, this, [this] { m_ticks->setIds({}); });
    connect(all, &QPushButton::clicked, this, [this] {
        std::vector<std::string> ids(std::min<std::size_t>(m_shown->rowCount(), TickedRuns::most));
        for (int row = 0; row < std::ssize(ids); ++row)
            ids[ids.size() - 1 - row] = m_shown->runAt(row).id;
        m_ticks->setIds(ids);
    });
    connect(m_ticks, &TickedRuns::ticksChanged, count, [this, count] {
        const std::size_t ticked = m_ticks->ids().size();
        count->setText(
            (ticked == TickedRuns::most ? tr("%1 (max)") : tr("%1 selected")).arg(ticked));
    });
}

} // namespace lathe
