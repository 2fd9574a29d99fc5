#include "widgets/compare/saved_comparisons.h"

#include <QInputDialog>
#include <QMenu>
#include <QSettings>

namespace lathe {

SavedComparisons::SavedComparisons(WorkspaceList* workspaces, Banner* banner,
                                   std::function<ComparisonState()> current)
    : QPushButton(tr("Saved")), m_workspaces(workspaces), m_current(std::move(current))
{
    setObjectName("savedComparisons");
    setAccessibleName(tr("Saved comparisons"));
    setMenu(new QMenu(this));
    banner->follow(m_opening);
    connect(menu(), &QMenu::aboutToShow, this, &SavedComparisons::fillMenu);
    fillMenu();
}

QString SavedComparisons::settingKey() const
{
    return workspaceSettingKey(*m_workspaces->current()->workspace(), "compare", "saved");
}

void SavedComparisons::fillMenu()
{
    menu()->clear();
    qDeleteAll(menu()->findChildren<QMenu*>());
    const QVariantMap all = QSettings().value(settingKey()).toMap();
    auto* deleting = new QMenu(tr("Delete"), menu());
    for (const QString& name : all.keys()) {
        const QString title = QString(name).replace('&', "&&");
        menu()->addAction(title, this, [this, name, saved = all[name].toMap()] {
            m_lastName = name;
            openRuns(
                {{}, saved["tab"].toInt(), saved["groups"].toBool(), saved["filter"].toString()},
                saved["runs"].toStringList());
        });
        deleting->addAction(title, this, [this, name] {
            QVariantMap rest = QSettings().value(settingKey()).toMap();
            rest.remove(name);
            QSettings().setValue(settingKey(), rest);
        });
    }
    menu()->addSeparator();
    menu()->addAction(tr("Save this comparison…"), this, &SavedComparisons::askToSave);
    menu()->addMenu(deleting)->setVisible(!all.isEmpty());
}

void SavedComparisons::askToSave()
{
    const QString name = QInputDialog::getText(this, tr("Save this comparison"), tr("Name"),
                                               QLineEdit::Normal, m_lastName)
                             .simplified();
    if (name.isEmpty())
        return;
    const ComparisonState state = m_current();
    QStringList runs; // each an id, and the address of any other workspace
    for (const auto& [workspace, id] : state.runs)
        runs << fromStd(id + " " +
                        (workspace == m_workspaces->current() ? "" : workspace->address().text()));
    QVariantMap all = QSettings().value(settingKey()).toMap();
    all[m_lastName = name] = QVariantMap{{"runs", runs},
                                         {"tab", state.tab},
                                         {"groups", state.groupsSeeds},
                                         {"filter", state.metricFilter}};
    QSettings().setValue(settingKey(), all);
}

void SavedComparisons::openRuns(ComparisonState state, QStringList waiting)
{
    for (; !waiting.isEmpty(); waiting.pop_front()) {
        const std::string place = waiting.front().section(' ', 1).toStdString();
        const WorkspaceList::Handle workspace =
            place.empty() ? m_workspaces->current()
                          : m_workspaces->find(WorkspaceAddress::parse(place));
        const std::string id = waiting.front().section(' ', 0, 0).toStdString();
        if (!workspace)
            return m_workspaces->open(
                WorkspaceAddress::parse(place), m_opening,
                [this, state, waiting, id](const WorkspaceList::Handle& other) {
                    ComparisonState more = state;
                    more.runs.push_back({other, id});
                    openRuns(more, waiting.sliced(1));
                });
        state.runs.push_back({workspace, id});
    }
    emit opened(state);
}

} // namespace lathe
