#include "widgets/checkpoints/checkpoint_tree.h"

#include "base/numbers.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QEvent>
#include <QHeaderView>

#include <set>

namespace lathe {
namespace {

/// An item's key: the id of a run, or the location of an artifact.
std::string keyOf(const QTreeWidgetItem* item)
{
    return item->data(0, Qt::UserRole).toString().toStdString();
}

std::string givenPathOf(const QTreeWidgetItem* opened)
{
    return opened->data(0, Qt::UserRole + 1).toString().toStdString();
}

QString scoreText(std::optional<double> score)
{
    return score ? QString::number(*score, 'f', 3) : QString();
}

void nameItem(QTreeWidgetItem* item, const QString& name, const std::string& key)
{
    item->setText(0, name);
    item->setToolTip(0, plainTooltip(name + "\n" + fromStd(key)));
    item->setData(0, Qt::UserRole, fromStd(key));
}

} // namespace

CheckpointTree::CheckpointTree(std::shared_ptr<Workspace> workspace)
    : m_workspace(std::move(workspace))
{
    setObjectName("checkpointTree");
    setTextElideMode(Qt::ElideMiddle);
    setAccessibleName(tr("Runs and checkpoints"));
    setHeaderLabels({tr("Name"), tr("Metric"), tr("Size"), tr("Health")});
    setSelectionMode(ExtendedSelection);
    setUniformRowHeights(true);
    setIndentation(14);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(Name, QHeaderView::Stretch);
    for (const auto& [column, width] : {std::pair(Score, 54), {Size, 66}, {Health, 72}})
        header()->resizeSection(column, width);
    m_opened->setFlags(Qt::ItemIsEnabled);
    addTopLevelItem(m_opened);
    m_opened->setHidden(true);
    connect(this, &QTreeWidget::itemExpanded, this, &CheckpointTree::refreshCheckpoints);
    connect(
        this, &QTreeWidget::itemSelectionChanged, this,
        [this] {
            for (QTreeWidgetItem* item : selectedItems().mid(0, 2))
                item->setExpanded(item->childIndicatorPolicy() == QTreeWidgetItem::ShowIndicator);
            emit choicesChanged();
        },
        Qt::QueuedConnection);
}

void CheckpointTree::setRuns(const std::vector<RunSummary>& runs)
{
    std::map<std::string, QTreeWidgetItem*> stale = std::exchange(m_runs, {});
    std::vector<const RunSummary*> shown;
    for (const RunSummary& run : runs) {
        if (run.hasModels() && !run.labels.archived)
            shown.push_back(&run);
    }
    std::ranges::sort(shown, std::greater<>(), &RunSummary::created);
    for (const RunSummary* each : shown) {
        const RunSummary& run = *each;
        const auto known = stale.extract(run.id);
        QTreeWidgetItem* item = m_runs[run.id] = known ? known.mapped() : new QTreeWidgetItem;
        if (!known) {
            item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
            insertTopLevelItem(static_cast<int>(m_runs.size()), item);
        }
        m_stamps[run.id] = encoded(run.state) + encoded(run.checkpoints) +
                           encoded(run.labels.pins) + encoded(run.progress.bestStep);
        if (const QString name = fromStd(run.labels.name); !known || item->text(Name) != name)
            nameItem(item, name, run.id);
        item->setText(Score, scoreText(run.progress.bestMetric.empty()
                                           ? std::nullopt
                                           : std::optional(run.progress.bestValue)));
    }
    for (const auto& [id, item] : stale) {
        m_entries.erase(id);
        m_stamps.erase(id);
        m_listedStamps.erase(id);
        delete item;
    }
    if (selectedItems().isEmpty() && !shown.empty())
        selectRun(shown.front()->id);
    refreshCheckpoints();
}

void CheckpointTree::reloadCheckpoints()
{
    m_listedStamps.clear();
    refreshCheckpoints();
}

void CheckpointTree::selectRun(const std::string& id)
{
    if (m_runs.contains(id))
        setCurrentItem(m_runs[id], 0,
                       QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void CheckpointTree::addOpened(const std::string& location, const std::string& given)
{
    for (int i = m_opened->childCount() - 1; i >= 0; --i) {
        if (givenPathOf(m_opened->child(i)) == given)
            delete m_opened->takeChild(i);
    }
    const Path path = Path(given).has_filename() ? Path(given) : Path(given).parent_path();
    auto* item = new QTreeWidgetItem(m_opened);
    nameItem(item, fromStd(path.parent_path().filename() / path.filename()), location);
    item->setToolTip(Name, plainTooltip(fromStd(given)));
    item->setData(Name, Qt::UserRole + 1, fromStd(given));
    item->setFirstColumnSpanned(true);
    m_opened->setHidden(false);
    m_opened->setExpanded(true);
    setCurrentItem(item, 0, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

std::vector<std::string> CheckpointTree::takeRunsToList()
{
    // Files can also change behind a run's back, so the expanded runs take turns to be listed.
    bool sweeps = m_nextSweep.hasExpired();
    if (sweeps)
        m_nextSweep.setRemainingTime(1500);
    std::vector<std::string> ids;
    for (const auto& [id, item] : m_runs) {
        if (!item->isExpanded())
            continue;
        const bool isSwept = sweeps && id > m_lastSwept;
        if (isSwept) {
            m_lastSwept = id;
            sweeps = false;
        }
        if (std::exchange(m_listedStamps[id], m_stamps[id]) != m_stamps[id] || isSwept)
            ids.push_back(id);
    }
    if (sweeps)
        m_lastSwept.clear();
    return ids;
}

void CheckpointTree::refreshCheckpoints()
{
    if (m_listing.isBusy())
        return;
    const std::vector<std::string> expanded = takeRunsToList();
    if (expanded.empty())
        return;
    m_listing.run(
        [workspace = m_workspace, expanded](const Progress&) {
            CheckpointsByRun listing;
            for (const std::string& id : expanded) {
                try {
                    listing[id] = workspace->checkpoints(id);
                } catch (const InputError&) {
                    // Skip a deleted or damaged run; the Runs page reports it.
                }
            }
            return listing;
        },
        [this](const CheckpointsByRun& listing) {
            for (const auto& [id, entries] : listing) {
                if (m_runs.contains(id) && m_entries[id] != entries)
                    showCheckpoints(id, entries);
            }
            readNextHealth();
            refreshCheckpoints();
        });
}

void CheckpointTree::showCheckpoints(const std::string& id,
                                     const std::vector<CheckpointEntry>& entries)
{
    QTreeWidgetItem* run = m_runs.at(id);
    m_entries[id] = entries;
    bool lostSelection = false;
    for (int i = run->childCount() - 1; i >= 0; --i) {
        if (std::ranges::count(entries, Path(keyOf(run->child(i))), &CheckpointEntry::folder) ==
            0) {
            lostSelection = lostSelection || run->child(i)->isSelected();
            delete run->takeChild(i);
        }
    }
    std::uint64_t bytes = 0;
    for (int i = 0; i < std::ssize(entries); ++i) {
        if (i >= run->childCount() || keyOf(run->child(i)) != entries[i].folder)
            run->insertChild(i, new QTreeWidgetItem);
        describe(run->child(i), entries[i]);
        bytes += entries[i].bytes;
    }
    run->setText(Size, fromStd(formatBytes(bytes)));
    if (lostSelection)
        selectRun(id);
    emit choicesChanged();
}

void CheckpointTree::describe(QTreeWidgetItem* item, const CheckpointEntry& entry)
{
    QStringList words{entry.isOutput ? tr("output") : tr("step %1").arg(entry.step)};
    if (entry.isBest)
        words << tr("best");
    if (entry.isPinned)
        words << tr("pinned");
    nameItem(item, words.join(" · "), entry.folder);
    item->setText(Score, scoreText(entry.score));
    item->setText(Size, fromStd(formatBytes(entry.bytes)));
    const auto damage = m_damage.find({entry.folder, entry.bytes});
    const bool known = damage != m_damage.end();
    item->setText(Health, !known ? "…" : damage->second.empty() ? tr("intact") : tr("damaged"));
    item->setToolTip(Health, known ? plainTooltip(translated(damage->second)) : QString());
    item->setForeground(Health, !known                   ? theme().muted
                                : damage->second.empty() ? theme().good
                                                         : theme().bad);
}

void CheckpointTree::readNextHealth()
{
    if (m_reading.isBusy())
        return;
    for (const auto& [id, entries] : m_entries) {
        const auto unread = std::ranges::find_if(entries, [&](const CheckpointEntry& entry) {
            return !m_damage.contains({entry.folder, entry.bytes});
        });
        if (unread == entries.end())
            continue;
        return m_reading.run(
            [workspace = m_workspace, entry = *unread](const Progress& progress) {
                return workspace->inspect(FindDamage{entry}, progress)
                    .value_or(verbatim(tr("The checkpoint has been deleted.").toStdString()));
            },
            [this, run = id, entry = *unread](const Message& damage) {
                m_damage[{entry.folder, entry.bytes}] = damage;
                if (m_entries.contains(run))
                    showCheckpoints(run, std::vector(m_entries[run]));
                readNextHealth();
            });
    }
}

std::vector<TreeChoice> CheckpointTree::choices() const
{
    std::vector<TreeChoice> chosen;
    for (const QTreeWidgetItem* item : selectedItems()) {
        if (item->parent() == m_opened) {
            chosen.push_back({keyOf(item), item->text(Name), {}, {}, givenPathOf(item)});
            continue;
        }
        const QTreeWidgetItem* run = item->parent() != nullptr ? item->parent() : item;
        const auto listed = m_entries.find(keyOf(run));
        if (listed == m_entries.end() || listed->second.empty())
            continue;
        const auto found = std::ranges::find_if(listed->second, [&](const CheckpointEntry& entry) {
            return item == run ? entry.isOutput || entry.isBest : entry.folder == keyOf(item);
        });
        const CheckpointEntry& entry =
            found == listed->second.end() ? listed->second.front() : *found;
        chosen.push_back({entry.folder,
                          run->text(Name) + ", " +
                              (entry.isOutput ? tr("output") : tr("step %1").arg(entry.step)),
                          listed->first, entry});
    }
    return chosen;
}

void CheckpointTree::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        for (const auto& [id, entries] : CheckpointsByRun(m_entries))
            showCheckpoints(id, entries);
    }
    QTreeWidget::changeEvent(event);
}

} // namespace lathe
