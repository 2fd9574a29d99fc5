#pragma once

#include "widgets/common/background.h"
#include "workspace/api/workspace.h"

#include <QTreeWidget>

namespace lathe {

/// A selected tree item: a run's checkpoint or output, or an artifact opened by path or URL.
struct TreeChoice {
    std::string location;
    QString title;
    std::string run; ///< the run's id; "" for an artifact opened by path or URL
    CheckpointEntry entry;

    bool operator==(const TreeChoice&) const = default;
};

/// The tree of runs and their checkpoints, below any artifacts opened by path or URL. A run's
/// checkpoints are listed and checked for damage only once it is expanded.
class CheckpointTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit CheckpointTree(std::shared_ptr<Workspace> workspace);

    /// Lists the runs that have models and are not archived, newest first.
    void setRuns(const std::vector<RunSummary>& runs);
    /// Expands the run, and selects its best model.
    void selectRun(const std::string& id);
    void addOpened(const std::string& location);
    void reloadCheckpoints();
    /// Like reloadCheckpoints(), but does nothing while a reload is in progress.
    void refreshCheckpoints();

    /// The selected items, in selection order. A selected run stands for its best model.
    std::vector<TreeChoice> choices() const;

signals:
    void choicesChanged();

protected:
    void changeEvent(QEvent* event) override;

private:
    enum Column { Name, Score, Size, Health };
    using CheckpointsByRun = std::map<std::string, std::vector<CheckpointEntry>>;

    void showCheckpoints(const std::string& id, const std::vector<CheckpointEntry>& entries);
    void describe(QTreeWidgetItem* item, const CheckpointEntry& entry);
    void readNextHealth();

    std::shared_ptr<Workspace> m_workspace;
    QTreeWidgetItem* m_opened = new QTreeWidgetItem({tr("Opened")});
    std::map<std::string, QTreeWidgetItem*> m_runs;
    CheckpointsByRun m_entries;
    /// Each checkpoint's damage, empty if it is intact. Keyed by folder and size, so that a
    /// rewritten checkpoint is checked again.
    std::map<std::pair<Path, std::uint64_t>, Message> m_damage;
    Background m_listing;
    Background m_reading;
};

} // namespace lathe
