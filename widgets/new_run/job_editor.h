#pragma once

#include "widgets/common/background.h"
#include "widgets/new_run/check_view.h"
#include "widgets/new_run/column_mapper.h"
#include "widgets/new_run/job_form.h"
#include "workspace/api/workspace.h"

#include <QSplitter>
#include <QTabWidget>

namespace lathe {

/// One job in three views that follow each other: the form, the YAML, and the data's columns.
/// Beside them is what its check found.
class JobEditor : public QSplitter {
    Q_OBJECT

public:
    explicit JobEditor(std::shared_ptr<Workspace> workspace);

    /// `base` is what typed paths are relative to.
    void setJob(const Job& job, const Path& base);
    const Job& job() const { return m_form->job(); }
    const Path& base() const { return m_base; }
    /// Why what is typed is not yet job(), or "".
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
