#pragma once

#include "widgets/new_run/option_field.h"

#include <QCheckBox>

class QGridLayout;

namespace lathe {

/// A form for any job, built from the description of its options.
class JobForm : public QWidget {
    Q_OBJECT

public:
    explicit JobForm(std::shared_ptr<Workspace> workspace);

    /// Fills the form from the job. Typed paths are relative to `base`.
    void setJob(const Job& job, const Path& base);
    const Job& job() const { return m_job; }
    /// The error of the first field whose text is invalid, or "".
    QString typingProblem() const;

    /// Shows the values that a check resolved as placeholders in the empty fields.
    void showResolved(const Job& resolved);
    /// Shows a check's error under the field for `key`, replacing the previous check's error.
    void showProblem(const std::string& key, const QString& message);

signals:
    void edited(lathe::OptionField* field);
    void editFinished();

private:
    void build();
    void take(OptionField* field);
    void updateRows();
    QString sectionTitle(const std::string& section) const;

    std::shared_ptr<Workspace> m_workspace;
    Job m_job;
    Path m_base;
    QCheckBox* m_showAll = new QCheckBox(tr("Show all options"));
    QScrollArea* m_area = makeScrollArea(new QWidget);
    QGridLayout* m_rows = nullptr;
    std::vector<OptionField*> m_fields;
    std::map<OptionField*, QLabel*> m_labels;
    std::map<std::string, QString> m_typingProblems;
    std::pair<std::string, QString> m_checkProblem;
};

} // namespace lathe
