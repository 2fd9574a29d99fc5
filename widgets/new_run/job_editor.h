#pragma once

#include "widgets/common/background.h"
#include "widgets/new_run/check_view.h"
#include "widgets/new_run/column_mapper.h"
#include "widgets/new_run/job_form.h"
#include "workspace/api/workspace.h"

#include <QSplitter>
#include <QTabWidget>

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

    void showChecked(const CheckedJob& checked);
    void openCheck() { m_tabs->setCurrentWidget(m_check); }

    void showProblem(const Failure& failure);

signals:
    void changed();

private:
    void takeForm();
    void takeYaml();
    void takeColumns();
    void announce();

    std::shared_ptr<Workspace> m_workspace;
    Path m_base = ".";
    JobForm* m_form = new JobForm;
    ColumnMapper* m_columns = new ColumnMapper;
    QPlainTextEdit* m_yaml = makeCodeView(tr("The job as YAML"), "yaml");
    CheckView* m_check = new CheckView;
    QTabWidget* m_tabs = new QTabWidget;
    QString m_yamlProblem;
    std::optional<Job> m_resolved;
    Background m_preview;
};

} // namespace lathe
