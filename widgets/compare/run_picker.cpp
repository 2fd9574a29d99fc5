#include "widgets/compare/run_picker.h"

#include "widgets/common/theme.h"

#include <QListView>
#include <QShortcut>

namespace lathe {

TickedRuns::TickedRuns(FilteredRuns* runs, QObject* parent)
    : QIdentityProxyModel(parent), m_runs(runs)
{
    setSourceModel(runs);
}

void TickedRuns::setTicks(std::map<std::string, std::optional<CurveSwatch>> ticks)
{
    if (std::exchange(m_ticks, std::move(ticks)) != m_ticks && rowCount() > 0)
        emit dataChanged(index(0, RunListModel::Name), index(rowCount() - 1, RunListModel::Name));
}

QVariant TickedRuns::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::CheckStateRole && role != Qt::DecorationRole))
        return QIdentityProxyModel::data(index, role);
    const RunSummary& run = m_runs->runAt(index.row());
    const auto found = m_ticks.find(run.id);
    if (role == Qt::CheckStateRole)
        return found != m_ticks.end() ? Qt::Checked : Qt::Unchecked;
    const CurveSwatch own(run.labels.colour, 0);
    const auto [colour, dash] = found == m_ticks.end() ? own : found->second.value_or(own);
    return dotOf(theme().seriesColour(colour), dash);
}

RunPicker::RunPicker(WorkspaceList* workspaces) : m_workspaces(workspaces)
{
    m_workspaceBox->setObjectName("pickWorkspace");
    m_workspaceBox->setAccessibleName(tr("Workspace to select runs from"));
    m_workspaceBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QPushButton* all = makeButton(tr("All shown"), "pickAll");
    QPushButton* none = makeButton(tr("None"), "pickNone");
    setLayout(makeColumn(
        {m_workspaceBox, m_banner, {m_listPlace, 1}, makeRow({{m_count, 1}, all, none}, 6)}));
    showWorkspace(workspaces->current());

    m_banner->follow(m_opening);
    connect(workspaces, &WorkspaceList::changed, this, &RunPicker::showWorkspaceNames);
    connect(m_workspaceBox, &QComboBox::activated, this, [this](int index) {
        const WorkspaceAddress address = m_addresses.at(index);
        m_banner->hide();
        showWorkspaceNames(); // it names the listed workspace until the other one is open
        m_workspaces->open(address, m_opening,
                           [this](const WorkspaceList::Handle& opened) { showWorkspace(opened); });
    });
    connect(none, &QPushButton::clicked, this, [this] { setPicked({}); });
    connect(all, &QPushButton::clicked, this, &RunPicker::pickAllShown);
}

void RunPicker::showWorkspace(const WorkspaceList::Handle& workspace)
{
    m_banner->hide();
    if (workspace == m_listed)
        return;
    delete m_list; // before the runs that it shows can go
    m_listed = workspace;
    m_listPlace->addWidget(m_list = makeList());
    showTicks();
    showWorkspaceNames();
}

QWidget* RunPicker::makeList()
{
    auto* list = new QListView;
    m_shown = new FilteredRuns(m_listed->feed()->model(), list);
    m_ticks = new TickedRuns(m_shown, list);
    m_shown->sort(RunListModel::Age);
    list->setModel(m_ticks);
    list->setModelColumn(RunListModel::Name);
    list->setObjectName("pickedRuns");
    list->setAccessibleName(tr("Runs to compare"));
    list->setUniformItemSizes(true);
    list->setLayoutMode(QListView::Batched);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(list, &QListView::clicked, this,
            [this](const QModelIndex& index) { toggle(index.row()); });
    new QShortcut(
        Qt::Key_Space, list,
        [this, list] {
            if (list->currentIndex().isValid())
                toggle(list->currentIndex().row());
        },
        Qt::WidgetShortcut);
    return makeFrame(makeColumn({new RunFilterLine(m_shown, "pickFilter"), {list, 1}}));
}

void RunPicker::setPicked(std::vector<PickedRun> runs)
{
    runs.resize(std::min(runs.size(), most));
    m_picked = std::move(runs);
    m_count->setText(
        (m_picked.size() == most ? tr("%1 (max)") : tr("%1 selected")).arg(m_picked.size()));
    showTicks();
    showWorkspaceNames();
    emit pickedChanged();
}

void RunPicker::toggle(int row)
{
    std::vector<PickedRun> runs = m_picked;
    if (const PickedRun run{m_listed, m_shown->runAt(row).id}; std::erase(runs, run) == 0)
        runs.push_back(run);
    setPicked(std::move(runs));
}

void RunPicker::pickAllShown()
{
    std::vector<PickedRun> runs = m_picked;
    std::erase_if(runs, [&](const PickedRun& run) { return run.workspace == m_listed; });
    for (int row = std::min(m_shown->rowCount(), static_cast<int>(most - runs.size())); row-- > 0;)
        runs.push_back({m_listed, m_shown->runAt(row).id});
    setPicked(std::move(runs));
}

void RunPicker::setSwatches(std::map<ComparedCurves::RunKey, CurveSwatch> swatches)
{
    m_swatches = std::move(swatches);
    showTicks();
}

void RunPicker::showTicks()
{
    std::map<std::string, std::optional<CurveSwatch>> ticks;
    for (const auto& [workspace, id] : m_picked) {
        const auto swatch = m_swatches.find({workspace->workspace().get(), id});
        if (workspace == m_listed)
            ticks[id] = swatch == m_swatches.end() ? std::nullopt : std::optional(swatch->second);
    }
    m_ticks->setTicks(std::move(ticks));
}

void RunPicker::showWorkspaceNames()
{
    std::map<std::string, int> counts;
    m_addresses = WorkspaceList::remembered();
    const auto list = [&](const WorkspaceAddress& address) { // even if it was forgotten meanwhile
        if (std::ranges::count(m_addresses, address) == 0)
            m_addresses.push_back(address);
    };
    list(m_listed->address());
    for (const PickedRun& run : m_picked) {
        list(run.workspace->address());
        ++counts[run.workspace->address().text()];
    }
    m_workspaceBox->clear();
    for (const WorkspaceAddress& address : m_addresses) {
        const int count = counts[address.text()];
        const QString title = workspaceTitle(address);
        m_workspaceBox->addItem(
            count == 0 ? title : tr("%1 (%2 selected)").arg(title, QString::number(count)));
        if (address == m_listed->address())
            m_workspaceBox->setCurrentIndex(m_workspaceBox->count() - 1);
    }
    m_workspaceBox->setVisible(m_addresses.size() > 1);
}

} // namespace lathe
