#pragma once

#include "widgets/common/background.h"
#include "workspace/api/workspace.h"

#include <QDeadlineTimer>
#include <QTreeWidget>

namespace lathe {

/// A selected tree item: a run's checkpoint or output, or an artifact opened by path or URL.
struct TreeChoice {
    std::string location;
    QString title;
    std::string run; ///< the run's id; "" for an artifact opened by path or URL
    CheckpointEntry entry;
    std::string given; ///< of an artifact opened by path or URL, what the user gave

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
    void addOpened(const std::string& location, const std::string& given);
    /// Lists the checkpoints of every expanded run again.
    void reloadCheckpoints();
    /// Lists those of the expanded runs that have changed, and now and then those of one other.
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

    std::vector<std::string> takeRunsToList();
    void showCheckpoints(const std::string& id, const std::vector<CheckpointEntry>& entries);
    void describe(QTreeWidgetItem* item, const CheckpointEntry& entry);
    void readNextHealth();

    std::shared_ptr<Workspace> m_workspace;
    QTreeWidgetItem* m_opened = new QTreeWidgetItem({tr("Opened")});
    std::map<std::string, QTreeWidgetItem*> m_runs;
    CheckpointsByRun m_entries;
    /// By run, what its checkpoints depend on: now, and when they were last listed.
    std::map<std::string, std::string> m_stamps;
    std::map<std::string, std::string> m_listedStamps;
    std::string m_lastSwept; ///< the run that was last listed without having changed
    QDeadlineTimer m_nextSweep;
    /// Each checkpoint's damage, empty if it is intact. Keyed by folder and size, so that a
    /// rewritten checkpoint is checked again.
    std::map<std::pair<Path, std::uint64_t>, Message> m_damage;
    Background m_listing;
    Background m_reading;
};

} // namespace lathe
