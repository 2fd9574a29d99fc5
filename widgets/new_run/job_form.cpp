#include "widgets/new_run/job_form.h"

#include <QGridLayout>

namespace lathe {

JobForm::JobForm(std::shared_ptr<Workspace> workspace) : m_workspace(std::move(workspace))
{
    m_showAll->setObjectName("showAll");
    setLayout(makeColumn({{m_area, 1}, m_showAll}));
    connect(m_showAll, &QCheckBox::toggled, this, &JobForm::updateRows);
    build();
}

QString JobForm::sectionTitle(const std::string& section) const
{
    const std::map<std::string, QString> titles{
        {"data", tr("Data")},         {"matching", tr("Matching")},     {"model", tr("Model")},
        {"training", tr("Training")}, {"sidecar", tr("Sidecar check")}, {"compute", tr("Compute")}};
    return titles.contains(section) ? titles.at(section) : fromStd(section);
}

void JobForm::build()
{
    m_fields.clear();
    m_labels.clear();
    m_rows = new QGridLayout; // Qt 6.4's QFormLayout corrupts memory when rows are hidden
    m_rows->setColumnStretch(1, 1);
    m_rows->setVerticalSpacing(5);
    m_rows->setHorizontalSpacing(12);
    std::string section;
    for (const OptionInfo& option : m_job.type().options) {
        const std::size_t dot = option.key.find('.');
        if (dot != std::string::npos && option.key.substr(0, dot) != section) {
            section = option.key.substr(0, dot);
            QLabel* heading = makeLabel(sectionTitle(section), "heading");
            heading->setContentsMargins(0, 8, 0, 0);
            m_rows->addWidget(heading, m_rows->rowCount(), 0, 1, 2);
        }
        auto* field = m_fields.emplace_back(new OptionField(option, m_workspace));
        QLabel* label = makeLabel(translated(option.label), "muted");
        label->setToolTip(field->toolTip());
        label->setMinimumSize(120, 28);
        const int row = m_rows->rowCount();
        m_rows->addWidget(label, row, 0, Qt::AlignTop);
        m_rows->addWidget(field, row, 1);
        m_labels[field] = label;
        connect(field, &OptionField::edited, this, [this, field] { take(field); });
        connect(field, &OptionField::editFinished, this, &JobForm::editFinished);
    }
    m_rows->setRowStretch(m_rows->rowCount(), 1);
    QFrame* content = makeFrame(m_rows);
    m_rows->setContentsMargins(0, 0, 6, 0);
    m_area->setWidget(content);
    updateRows();
}

void JobForm::setJob(const Job& job, const Path& base)
{
    const bool sameType = &job.type() == &m_job.type();
    m_job = job;
    m_base = base;
    m_typingProblems.clear();
    m_checkProblem = {};
    if (!sameType)
        build();
    for (OptionField* field : m_fields) {
        field->showValue(job);
        field->showFallback(field->option().defaultValue);
    }
    updateRows();
}

void JobForm::take(OptionField* field)
{
    const std::string& key = field->option().key;
    try {
        field->applyTo(m_job, m_base);
        m_typingProblems.erase(key);
    } catch (const std::exception& error) {
        m_typingProblems[key] = translated(messageOf(error));
    }
    m_checkProblem = {};
    updateRows();
    emit edited(field);
}

QString JobForm::typingProblem() const
{
    return m_typingProblems.empty() ? QString() : m_typingProblems.begin()->second;
}

void JobForm::showResolved(const Job& resolved)
{
    for (OptionField* field : m_fields) {
        const OptionInfo& option = field->option();
        const bool given = m_job.givenValues().contains(option.key);
        field->showFallback(given ? option.defaultValue : resolved.value(option.key));
    }
}

void JobForm::showProblem(const std::string& key, const QString& message)
{
    m_checkProblem = {key, message};
    updateRows();
    const auto field = std::ranges::find(
        m_fields, key, [](const OptionField* each) { return each->option().key; });
    if (field != m_fields.end() && !isAncestorOf(focusWidget()))
        m_area->ensureWidgetVisible(*field);
}

void JobForm::updateRows()
{
    for (OptionField* field : m_fields) {
        const OptionInfo& option = field->option();
        const QString problem = m_typingProblems.contains(option.key) ? m_typingProblems[option.key]
                                : m_checkProblem.first == option.key  ? m_checkProblem.second
                                                                      : QString();
        field->showProblem(problem);
        field->setProject(m_job.givenValues().value("directory", ""));
        const bool shown = !option.isAdvanced || m_showAll->isChecked() ||
                           m_job.value(option.key) != option.defaultValue || !problem.isEmpty() ||
                           field->hasFocus();
        field->setVisible(shown);
        m_labels.at(field)->setVisible(shown);
    }
}

} // namespace lathe
