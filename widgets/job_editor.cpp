#include "widgets/job_editor.h"

#include "jobs/shared_options.h"

#include <QTabWidget>

namespace lathe {

JobEditor::JobEditor(std::shared_ptr<Workspace> workspace) : m_workspace(std::move(workspace))
{
    m_yaml->setReadOnly(false);
    QFrame* yamlPage = makeFrame(makeColumn({m_yaml}));
    yamlPage->layout()->setContentsMargins(0, 8, 0, 0);
    auto* tabs = new QTabWidget;
    tabs->setObjectName("jobTabs");
    tabs->addTab(m_columns, tr("Columns"));
    tabs->addTab(yamlPage, tr("YAML"));
    addWidget(m_form);
    addWidget(tabs);
    setHandleWidth(12);
    setChildrenCollapsible(false);
    setStretchFactor(1, 1);
    setSizes({460, 700});
    connect(m_form, &JobForm::edited, this, &JobEditor::takeForm);
    connect(m_yaml, &QPlainTextEdit::textChanged, this, &JobEditor::takeYaml);
    connect(m_columns, &ColumnMapper::edited, this, &JobEditor::takeColumns);
    connect(&m_preview, &Background::failed, this, [this](const Failure& failure) {
        m_columns->showHint(tr("The file cannot be read"), failure.message);
    });
}

void JobEditor::setJob(const Job& job, const Path& base)
{
    m_base = base;
    m_form->setJob(job, base);
    takeForm();
}

QString JobEditor::typingProblem() const
{
    return m_yamlProblem.isEmpty() ? m_form->typingProblem() : m_yamlProblem;
}

void JobEditor::showResolved(const Job& resolved)
{
    m_resolved = resolved;
    m_form->showResolved(resolved);
    m_columns->showRoles(resolved);
}

void JobEditor::showProblem(const Failure& failure)
{
    m_form->showProblem(failure.key, failure.message);
}

void JobEditor::takeForm()
{
    m_yamlProblem.clear();
    const QSignalBlocker quiet(m_yaml);
    m_yaml->setPlainText(fromStd(job().toYaml()));
    announce();
}

void JobEditor::takeYaml()
{
    try {
        m_form->setJob(Job::parse(m_yaml->toPlainText().toStdString(), "YAML", m_base), m_base);
        m_yamlProblem.clear();
    } catch (const std::exception& error) {
        m_yamlProblem = error.what();
    }
    announce();
}

void JobEditor::takeColumns()
{
    Job mapped = job();
    m_columns->applyTo(mapped);
    setJob(mapped, m_base);
}

void JobEditor::announce()
{
    m_resolved.reset();
    emit changed();
    const Json file = job().value(job().type().mainFile);
    if (file.is_null()) {
        m_preview.cancel();
        m_columns->showHint(tr("Drop a data file here"),
                            tr("A CSV or tab-separated table of pairs: two texts and a label, "
                               "columns such as name_a and name_b, or ids into two tables."));
        return;
    }
    m_preview.run([workspace = m_workspace, path = file.get<std::string>(),
                   hints = pairColumnsOf(job().givenValues()).pairFileHints()](
                      const Progress&) { return workspace->preview(path, hints); },
                  [this](const TablePreview& preview) {
                      m_columns->showPreview(preview);
                      m_columns->showRoles(m_resolved.value_or(job()));
                  });
}

} // namespace lathe
