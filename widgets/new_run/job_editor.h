#pragma once

#include "widgets/common/background.h"
#include "widgets/new_run/check_view.h"
#include "widgets/new_run/column_mapper.h"
#include "widgets/new_run/job_form.h"
#include "workspace/api/workspace.h"

#include <QPointer>
#include <QSplitter>
#include <QTabWidget>
#include <QTimer>

namespace lathe {

/// Edits one job in three synchronised views: the form, the YAML and the data's columns. A further
/// tab shows the data check's report.
class JobEditor : public QSplitter {
    Q_OBJECT

public:
    explicit JobEditor(std::shared_ptr<Workspace> workspace);

    /// Replaces the edited job. Typed paths are relative to `base`.
    void setJob(const Job& job, const Path& base);
    const Job& job() const { return m_form->job(); }
    const Path& base() const { return m_base; }
    /// The error that keeps the typed YAML or a form field out of job(), or "".
    QString typingProblem() const;

    /// Whether a path may be half typed. On a server, reading the job would upload whatever that
    /// names, so it waits for finishTyping().
    bool isTypingPath() const { return !m_typedIn.isNull(); }
    void finishTyping();
    /// Treats the job as one in which a path is being typed.
    void resumeTyping() { announce(m_yaml); }
    void cancelPreview();

    void showChecked(const CheckedJob& checked);
    void openCheck() { m_tabs->setCurrentWidget(m_check); }

    void showProblem(const Failure& failure);

signals:
    void changed();

private:
    void takeForm(OptionField* edited);
    void takeYaml();
    void takeColumns();
    void takeFocusChange();
    /// `typedIn` is the widget in which a path may be being typed, or null.
    void announce(QWidget* typedIn);
    void loadPreview();

    std::shared_ptr<Workspace> m_workspace;
    Path m_base = ".";
    JobForm* m_form = new JobForm(m_workspace);
    ColumnMapper* m_columns = new ColumnMapper;
    QPlainTextEdit* m_yaml = makeCodeView(tr("The job as YAML"), "yaml");
    CheckView* m_check = new CheckView;
    QTabWidget* m_tabs = new QTabWidget;
    QString m_yamlProblem;
    std::optional<Job> m_resolved;
    QPointer<QWidget> m_typedIn;
    QTimer m_previewDelay;
    Background m_preview;
};

} // namespace lathe
