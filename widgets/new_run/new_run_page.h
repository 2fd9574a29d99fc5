#pragma once

#include "widgets/new_run/drop_questions.h"
#include "widgets/new_run/job_editor.h"
#include "workspace/api/workspace_address.h"

#include <QButtonGroup>
#include <QTimer>

namespace lathe {

/// The New run page: picks a job or an example, checks it as it is edited, and launches it.
class NewRunPage : public QWidget {
    Q_OBJECT

public:
    NewRunPage(const std::shared_ptr<Workspace>& workspace, WorkspaceAddress address);

    void openJob(const Job& job, const Path& base = ".");
    void openExample(const std::string& name);
    /// Opens dropped paths: a job file, a script, a model folder, or data files for the current
    /// job.
    void openPaths(const std::vector<Path>& paths);
    /// Whether the editor's job is more than a placeholder for the stored draft.
    bool hasOpenedJob() const { return m_hasOpenedJob; }
    JobEditor& editor() { return *m_editor; }

signals:
    void launched(const std::string& id);
    void swept(const std::vector<std::string>& ids);

protected:
    /// Opens the draft of the last time, unless a job has been opened since.
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeading();
    QLayout* makeChoices();
    void followWork();
    void chooseType(const JobType& type);
    void place(const Job& job, const std::vector<Path>& paths);
    void answer(const std::string& setting);
    void markChoice(const std::string& name);
    void scheduleCheck();
    void check();
    void showCheckProgress(const ProgressUpdate& update);
    void showReport(const CheckedJob& checked);
    void showFailure(const Failure& failure);
    void launch();
    void sweep();
    void allowLaunch(bool allowed);
    void setLaunching(bool launching);
    void copyAsCommand();

    std::shared_ptr<Workspace> m_workspace;
    WorkspaceAddress m_address;
    JobEditor* m_editor;
    QButtonGroup m_choices;
    bool m_hasOpenedJob = false;
    bool m_typeChosen = false; ///< while false, a dropped table may pick the job type
    QLabel* m_about = new ElidedLabel("muted");
    DropQuestions* m_dropQuestions = new DropQuestions;
    Banner* m_banner = new Banner("checkBanner");
    QLabel* m_summary = new ElidedLabel("muted");
    QPushButton* m_copy = makeButton(tr("Copy as command"), "copyCommand");
    QPushButton* m_sweep = makeButton(tr("Sweep…"), "sweep");
    QPushButton* m_launch = makeButton(tr("Launch"), "launch", "primary");
    QTimer m_debounce;
    Background m_opening;
    Background m_checking;
    Background m_launching;
};

} // namespace lathe
