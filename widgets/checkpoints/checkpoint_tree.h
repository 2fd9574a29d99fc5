#pragma once

#include "widgets/common/background.h"
#include "workspace/api/workspace.h"

#include <QTreeWidget>

namespace lathe {

/// Something in the tree that can be shown.
struct TreeChoice {
    std::string location;
    QString title;
    std::string run; ///< "" for what was opened from elsewhere
    CheckpointEntry entry;

    bool operator==(const TreeChoice&) const = default;
};

/// The runs with their checkpoints, below whatever was opened from elsewhere. A run's checkpoints
/// are listed, and their health is read, only while it is expanded.
class CheckpointTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit CheckpointTree(std::shared_ptr<Workspace> workspace);

    /// It shows those that have models and are not archived, the newest first.
    void setRuns(const std::vector<RunSummary>& runs);
    /// Expands the run, and selects its best model.
    void selectRun(const std::string& id);
    void addOpened(const std::string& location);
    void reloadCheckpoints();
    /// Unless that is under way.
    void refreshCheckpoints();

    /// In the order of their selection. A run stands for its best model.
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
    /// By folder and size, so that what is saved again is read again.
    std::map<std::pair<Path, std::uint64_t>, Message> m_damage;
    Background m_listing;
    Background m_reading;
};

} // namespace lathe
