#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/run_feed.h"

namespace lathe {

/// Labels, archives, trashes and imports runs in the background. As a banner, it reports the
/// outcome and offers Undo.
class RunOrganiser : public Banner {
    Q_OBJECT

public:
    RunOrganiser(std::shared_ptr<Workspace> workspace, RunFeed* feed);

    void editLabels(const std::vector<RunSummary>& runs);
    /// Archives the runs, or unarchives them if all are already archived.
    void archive(const std::vector<RunSummary>& runs);
    void moveToTrash(const std::vector<RunSummary>& runs);
    /// Takes back the last of those three that has not been taken back.
    void undo();
    void askToRestore();
    void import(const std::vector<Path>& folders);
    void exportTable(const std::vector<RunSummary>& runs, const std::vector<std::string>& fields,
                     const Path& file);

signals:
    void runWanted(const std::string& id);

private:
    using Ids = std::vector<std::string>;

    using Changes = std::vector<std::pair<std::string, LabelChange>>; ///< by run id

    /// What takes an action back.
    struct Reversal {
        QString notice; ///< says what was done; empty if that can be seen
        Changes changes;
        Ids trashed;
    };

    void label(const std::vector<RunSummary>& runs, const LabelChange& change,
               const QString& notice);
    void apply(const Changes& changes, const std::function<void()>& then);
    void restore(const Ids& ids);
    void offerUndo();

    std::shared_ptr<Workspace> m_workspace;
    RunFeed* m_feed;
    Background m_work;
    Background m_importing;
    Background m_exporting;
    Ids m_lastToTrash;
    std::vector<Reversal> m_undoStack;
};

} // namespace lathe
