#include "widgets/new_run/job_editor.h"

#include "widgets/common/user_paths.h"

#include <QApplication>

namespace lathe {

JobEditor::JobEditor(std::shared_ptr<Workspace> workspace) : m_workspace(std::move(workspace))
{
    m_yaml->setReadOnly(false);

    m_tabs->setObjectName("jobTabs");
    m_tabs->addTab(m_columns, tr("Columns"));
    m_tabs->addTab(belowTabs(m_yaml), tr("YAML"));
    m_tabs->addTab(m_check, tr("Data check"));
    addWidget(m_form);
    addWidget(m_tabs);
    setHandleWidth(12);
    setChildrenCollapsible(false);
    setStretchFactor(1, 1);
    setSizes({460, 700});
    connect(m_form, &JobForm::edited, this, &JobEditor::takeForm);
    connect(m_form, &JobForm::editFinished, this, &JobEditor::finishTyping);
    // Queued, since a change of page moves the focus several times.
    connect(qApp, &QApplication::focusChanged, this, &JobEditor::takeFocusChange,
            Qt::QueuedConnection);
    m_previewDelay.setSingleShot(true);
    m_previewDelay.setInterval(250);
    connect(&m_previewDelay, &QTimer::timeout, this, &JobEditor::loadPreview);
    connect(m_yaml, &QPlainTextEdit::textChanged, this, &JobEditor::takeYaml);
    connect(m_columns, &ColumnMapper::edited, this, &JobEditor::takeColumns);
    connect(&m_preview, &Background::failed, this, [this](const Failure& failure) {
        m_columns->showHint(tr("The file cannot be read"), failure.message);
    });
}

void JobEditor::setJob(const Job& job, const Path& base)
{
    m_base = base;
    if (&job.type() != &m_form->job().type()) // another job type has other column roles
        m_columns->showHint({}, {});
    m_form->setJob(job, base);
    takeForm(nullptr);
}

QString JobEditor::typingProblem() const
{
    return m_yamlProblem.isEmpty() ? m_form->typingProblem() : m_yamlProblem;
}

void JobEditor::showChecked(const CheckedJob& checked)
{
    m_resolved = checked.job;
    m_form->showResolved(checked.job);
    m_columns->showRoles(checked.job);
    m_check->showReport(checked.report);
}

void JobEditor::showProblem(const Failure& failure)
{
    m_form->showProblem(failure.key, failure.message);
}

void JobEditor::takeForm(OptionField* edited)
{
    m_yamlProblem.clear();
    const QSignalBlocker quiet(m_yaml);
    m_yaml->setPlainText(fromStd(job().toYaml()));
    announce(edited != nullptr && takesPath(edited->option()) ? edited : nullptr);
}

void JobEditor::takeYaml()
{
    try {
        m_form->setJob(Job::parse(m_yaml->toPlainText().toStdString(), "YAML", m_base), m_base);
        m_yamlProblem.clear();
    } catch (const std::exception& error) {
        m_yamlProblem = translated(messageOf(error));
    }
    announce(m_yaml);
}

void JobEditor::takeColumns()
{
    Job mapped = job();
    m_columns->applyTo(mapped);
    setJob(mapped, m_base);
}

void JobEditor::takeFocusChange()
{
    // Going to another window or page, or to the field's own Browse button, finishes nothing.
    const QWidget* page = parentWidget();
    const QWidget* focused = QApplication::focusWidget();
    if (m_typedIn && focused != page && page->isAncestorOf(focused) &&
        !m_typedIn->isAncestorOf(focused))
        finishTyping();
}

void JobEditor::finishTyping()
{
    if (isTypingPath())
        announce(nullptr);
}

void JobEditor::cancelPreview()
{
    m_previewDelay.stop();
    m_preview.cancel();
}

void JobEditor::announce(QWidget* typedIn)
{
    m_typedIn = m_workspace->host().empty() ? nullptr : typedIn;
    cancelPreview();
    m_resolved.reset();
    m_check->clear();
    emit changed();
    const bool readsTable = job().type().dataForm != nullptr;
    m_tabs->setTabText(0, readsTable ? tr("Columns") : tr("Script"));
    if (!readsTable || !job().givenValues().contains(job().type().mainFile)) {
        m_columns->showHint(readsTable ? tr("Drop a data file here")
                                       : tr("Type a command, or drop a script here"),
                            translated(job().type().mainFileAdvice));
        return;
    }
    if (m_workspace->host().empty())
        loadPreview();
    else if (!isTypingPath())
        m_previewDelay.start();
}

void JobEditor::loadPreview()
{
    m_preview.run([workspace = m_workspace, shown = job()](
                      const Progress& progress) { return workspace->preview(shown, progress); },
                  [this](const DataPreview& preview) {
                      m_columns->showPreview(preview);
                      m_columns->showRoles(m_resolved.value_or(job()));
                  });
}

} // namespace lathe
