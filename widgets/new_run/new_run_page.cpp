#include "widgets/new_run/new_run_page.h"
#include "data/datasets/splits.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/examples.h"
#include "system/process.h"
#include "widgets/common/user_paths.h"
#include "widgets/common/workspace_list.h"
#include "widgets/new_run/flow_layout.h"
#include "widgets/new_run/stored_draft.h"
#include "widgets/new_run/sweep_dialog.h"

#include <QClipboard>
#include <QGuiApplication>

namespace lathe {
namespace {

QPushButton* makeChoice(const std::string& name, const Message& title, const Message& summary)
{
    QPushButton* choice = makeButton(translated(title), name.c_str(), "choice");
    choice->setCheckable(true);
    choice->setToolTip(plainTooltip(translated(summary)));
    choice->setAccessibleDescription(translated(summary));
    return choice;
}

/// Gives a launch on a server its Cancel button at once, since it may have to wait for the link.
void reportLaunch(const Workspace& workspace, const Progress& progress)
{
    if (!workspace.host().empty())
        progress.report({msg("Launching on %1", workspace.host())});
}

} // namespace

NewRunPage::NewRunPage(const std::shared_ptr<Workspace>& workspace, WorkspaceAddress address)
    : m_workspace(workspace), m_address(std::move(address)), m_editor(new JobEditor(workspace))
{
    m_summary->setObjectName("checkSummary");
    if (m_address.isRemote())
        m_launch->setText(
            tr("Launch on %1")
                .arg(fontMetrics().elidedText(fromStd(m_address.host), Qt::ElideRight, 160)));
    m_launch->setShortcut(Qt::CTRL | Qt::Key_Return);
    m_launch->setToolTip(tr("The run continues if you close this window (Ctrl+Enter)"));
    m_sweep->setToolTip(tr("Queue a hyperparameter sweep of this job"));
    setLayout(makeColumn({makeHeading(),
                          makeChoices(),
                          {m_editor, 1},
                          m_dropQuestions,
                          m_banner,
                          makeRow({{m_summary, 1}, m_copy, m_sweep, m_launch})},
                         10));
    layout()->setContentsMargins(16, 12, 16, 10);

    m_debounce.setSingleShot(true);
    m_debounce.setInterval(250);
    connect(&m_debounce, &QTimer::timeout, this, &NewRunPage::check);
    connect(m_editor, &JobEditor::changed, this, &NewRunPage::scheduleCheck);
    connect(m_dropQuestions, &DropQuestions::jobChosen, this,
            [this](const JobType* type) { chooseType(*type); });
    connect(m_dropQuestions, &DropQuestions::placeChosen, this,
            [this](const std::string& key, const Path& file) {
                const Job& job = m_editor->job();
                m_editor->setJob(job.type().has(key) ? withFileAt(job, key, file) : job,
                                 m_editor->base());
            });
    connect(m_copy, &QPushButton::clicked, this, &NewRunPage::copyAsCommand);
    connect(m_sweep, &QPushButton::clicked, this, &NewRunPage::sweep);
    connect(m_launch, &QPushButton::clicked, this, &NewRunPage::launch);
    followWork();
    openJob(Job());
    m_hasOpenedJob = false;
    connect(m_editor, &JobEditor::changed, this, [this] {
        if (m_hasOpenedJob)
            StoredDraft{m_editor->job(), m_editor->base()}.write(*m_workspace);
    });
}

void NewRunPage::showEvent(QShowEvent* event)
{
    if (const auto draft =
            m_hasOpenedJob || m_opening.isBusy() ? std::nullopt : StoredDraft::read(*m_workspace)) {
        openJob(draft->job, draft->base);
        m_editor->resumeTyping(); // so that nothing is uploaded unasked
    }
    m_hasOpenedJob = true;
    QWidget::showEvent(event);
}

void NewRunPage::followWork()
{
    m_banner->follow(m_opening);
    connect(&m_checking, &Background::failed, this, &NewRunPage::showFailure);
    connect(&m_checking, &Background::progressed, this, &NewRunPage::showCheckProgress);
    connect(&m_launching, &Background::failed, this, &NewRunPage::showFailure);
    connect(&m_launching, &Background::progressed, this, [this](const ProgressUpdate& update) {
        m_banner->showProgress(update, [this] { m_launching.requestStop(); });
    });
    connect(&m_launching, &Background::stopped, this, [this] {
        setLaunching(false);
        scheduleCheck();
    });
}

QLayout* NewRunPage::makeHeading()
{
    const QString place = fontMetrics().elidedText(workspaceTitle(m_address), Qt::ElideMiddle, 260);
    QLabel* title =
        makeLabel(m_address.isRemote() ? tr("New run on %1").arg(place) : tr("New run"), "title");
    title->setObjectName("newRunTitle");
    return makeRow({title, {m_about, 1}}, 16);
}

QLayout* NewRunPage::makeChoices()
{
    auto* jobs = new FlowLayout(6);
    auto* samples = new FlowLayout(6);
    const auto titled = [](const QString& title, QLayout* choices) {
        QLabel* label = makeLabel(title, "muted");
        label->setMinimumWidth(64);
        return makeRow({label, {choices, 1}}, 6);
    };
    const auto add = [&](QLayout* row, QPushButton* choice, auto action) {
        row->addWidget(choice);
        m_choices.addButton(choice);
        connect(choice, &QPushButton::clicked, this, action);
    };
    for (const JobType& type : jobTypes())
        add(jobs, makeChoice(type.name, type.title, type.summary),
            [this, &type] { chooseType(type); });
    for (const Example& example : examples())
        add(samples, makeChoice(example.name, example.title, example.summary),
            [this, name = example.name] { openExample(name); });
    return makeColumn({titled(tr("Jobs"), jobs), titled(tr("Examples"), samples)}, 6);
}

void NewRunPage::chooseType(const JobType& type)
{
    m_typeChosen = true;
    if (const std::vector<Path> paths = m_dropQuestions->pathsWithoutAJob(); !paths.empty())
        return place(Job(type), paths);
    // Keep a data file that was dropped before the job type was chosen.
    const Job& before = m_editor->job();
    const bool onlyAFile = before.givenValues().size() == 1 &&
                           before.givenValues().contains(before.type().mainFile) &&
                           &before.type() != &type;
    Job job(type);
    const Json given = onlyAFile ? before.value(before.type().mainFile) : Json();
    const Json file = given.size() == 1 ? given.front() : Json(); // a corpus lists its sources
    const auto takesFolder = [](const JobType& each) {
        return each.option(each.mainFile).kind == OptionInfo::Kind::Folder;
    };
    if (file.is_string() && type.dataForm != nullptr && before.type().dataForm != nullptr &&
        takesFolder(type) == takesFolder(before.type()))
        job.set(type.mainFile, file, {});
    openJob(job);
}

void NewRunPage::markChoice(const std::string& name)
{
    m_about->clear();
    m_choices.setExclusive(false); // an exclusive group cannot uncheck its last button
    for (QAbstractButton* choice : m_choices.buttons()) {
        choice->setChecked(choice->objectName() == fromStd(name));
        if (choice->isChecked())
            m_about->setText(choice->accessibleDescription());
    }
    m_choices.setExclusive(true);
}

void NewRunPage::openJob(const Job& job, const Path& base)
{
    m_hasOpenedJob = true;
    m_opening.cancel();
    m_dropQuestions->dismiss();
    m_editor->setJob(job, base);
    markChoice(job.type().name);
}

void NewRunPage::openExample(const std::string& name)
{
    allowLaunch(false);
    m_opening.run(
        [workspace = m_workspace, name](const Progress&) { return workspace->exampleJob(name); },
        [this, name](const Job& job) {
            openJob(job);
            markChoice(name);
        });
}

void NewRunPage::openPaths(const std::vector<Path>& paths)
{
    // While the user is being asked for a job type, the editor's job is only a placeholder.
    place(m_dropQuestions->pathsWithoutAJob().empty() ? m_editor->job() : Job(), paths);
}

void NewRunPage::place(const Job& job, const std::vector<Path>& paths)
{
    m_opening.run(
        [workspace = m_workspace, job, paths,
         mayPickJob = !m_typeChosen](const Progress& progress) {
            return workspace->placeFiles(job, paths, mayPickJob, progress);
        },
        [this, paths](const PlacedFiles& placed) {
            openJob(placed.job, placed.base.empty() ? m_editor->base() : placed.base);
            if (placed.jobChoices.empty()) {
                m_dropQuestions->askForPlaces(placed.unplaced, placed.job.type());
            } else {
                m_dropQuestions->askForJob(paths, placed.jobChoices);
                markChoice({});
            }
            scheduleCheck();
        });
}

void NewRunPage::answer(const std::string& setting)
{
    Job job = m_editor->job();
    job.apply(setting, m_editor->base());
    m_editor->setJob(job, m_editor->base());
}

void NewRunPage::scheduleCheck()
{
    m_checking.cancel();
    m_debounce.stop();
    if (m_launching.isBusy())
        return;
    if (m_dropQuestions->isAsking()) {
        m_banner->hide();
        m_summary->setText(tr("Answer the question to continue."));
        m_copy->setEnabled(false);
        return allowLaunch(false);
    }
    const Job& job = m_editor->job();
    const QString problem = m_editor->typingProblem();
    const auto& options = job.type().options;
    const auto missing = std::ranges::find_if(options, [&](const OptionInfo& option) {
        return option.isRequired && !job.givenValues().contains(option.key);
    });
    const bool complete = problem.isEmpty() && missing == options.end();
    m_banner->say("error", problem);
    allowLaunch(false);
    m_copy->setEnabled(complete);
    m_summary->setText(complete ? tr("Checking…")
                       : problem.isEmpty()
                           ? tr("Fill in “%1” to continue.").arg(translated(missing->label))
                           : QString());
    if (complete && m_editor->isTypingPath()) {
        m_summary->clear();
        m_banner->say("note",
                      tr("The job is checked, and its files on this computer are uploaded, when "
                         "you have finished typing."),
                      tr("Check now"), [this] { m_editor->finishTyping(); });
    } else if (complete) {
        m_debounce.start();
    }
}

void NewRunPage::check()
{
    m_checking.run([workspace = m_workspace, job = m_editor->job()](
                       const Progress& progress) { return workspace->check(job, progress); },
                   [this](const CheckedJob& checked) { showReport(checked); });
}

void NewRunPage::showCheckProgress(const ProgressUpdate& update)
{
    if (update.unit != ProgressUpdate::Unit::Bytes) {
        m_banner->hideProgress();
        return m_summary->setText(update.done > 0 ? tr("Checking: %L1 rows read").arg(update.done)
                                                  : tr("Checking…"));
    }
    m_banner->showProgress(update, [this] {
        m_checking.cancel();
        m_editor->cancelPreview();
        m_summary->clear();
        m_banner->say("note", tr("The job has not been checked."), tr("Check again"),
                      [this] { m_editor->setJob(Job(m_editor->job()), Path(m_editor->base())); });
    });
}

void NewRunPage::showReport(const CheckedJob& checked)
{
    const CheckReport& report = checked.report;
    QStringList facts;
    for (const auto& [split, rows] : report.rows)
        facts << tr("%L1 %2 rows").arg(rows).arg(translated(splitTitle(split)));
    facts << (report.steps > 0 ? tr("%L1 steps").arg(report.steps) : tr("Ready to launch"));
    if (report.diskBytes > 0)
        facts << tr("up to %1 on disk").arg(fromStd(formatBytes(report.diskBytes)));
    if (report.memoryBytes > 0)
        facts << tr("about %1 of memory").arg(fromStd(formatBytes(report.memoryBytes)));
    m_summary->setText(facts.join("  ·  "));
    const std::size_t more =
        report.warnings.size() - std::min<std::size_t>(2, report.warnings.size());
    m_banner->say(
        "warning",
        translated(joinedBy("%1\n%2", {report.warnings.begin(),
                                       report.warnings.end() - static_cast<std::ptrdiff_t>(more)})),
        more > 0 ? tr("See all %1").arg(report.warnings.size()) : tr("Data check"),
        [this] { m_editor->openCheck(); });
    m_editor->showChecked(checked);
    allowLaunch(true);
}

void NewRunPage::showFailure(const Failure& failure)
{
    setLaunching(false);
    if (!withoutPathChoices(failure, *m_workspace, &m_editor->job().type()).choices.empty()) {
        m_summary->setText(tr("Answer the question to continue."));
        return m_banner->ask(failure, [this](const std::string& setting) { answer(setting); });
    }
    m_editor->showProblem(failure);
    m_summary->clear();
    m_banner->say("error", failure.message, tr("Check again"), [this] { scheduleCheck(); });
}

void NewRunPage::setLaunching(bool launching)
{
    m_editor->setEnabled(!launching);
    for (QAbstractButton* choice : m_choices.buttons())
        choice->setEnabled(!launching);
    if (launching) {
        allowLaunch(false);
        m_summary->setText(tr("Launching…"));
    }
}

void NewRunPage::allowLaunch(bool allowed)
{
    m_launch->setEnabled(allowed);
    m_sweep->setEnabled(allowed);
}

void NewRunPage::sweep()
{
    SweepDialog dialog(m_editor->job(), m_editor->base(), this);
    if (dialog.exec() != QDialog::Accepted)
        return;
    setLaunching(true);
    m_launching.run(
        [workspace = m_workspace, job = m_editor->job(), base = m_editor->base(),
         request = dialog.request()](const Progress& progress) {
            reportLaunch(*workspace, progress);
            return idsOf(workspace->sweep(job, {.base = base}, request, progress));
        },
        [this](const std::vector<std::string>& ids) {
            setLaunching(false);
            scheduleCheck();
            emit swept(ids);
        });
}

void NewRunPage::launch()
{
    setLaunching(true);
    m_launching.run(
        [workspace = m_workspace, job = m_editor->job()](const Progress& progress) {
            reportLaunch(*workspace, progress);
            return workspace->launch(job, {}, progress);
        },
        [this](const RunSummary& run) {
            setLaunching(false);
            scheduleCheck();
            emit launched(run.id);
        });
}

void NewRunPage::copyAsCommand()
{
    // No line of the YAML can end the here-document: each has a key, or is indented.
    QGuiApplication::clipboard()->setText(
        fromStd(shellWord(siblingProgram("lathe").string()) + " run --workspace " +
                shellWord(m_address.text()) + " - <<'JOB'\n" + m_editor->job().toYaml() + "JOB\n"));
    m_summary->setText(tr("Copied. Paste it into a terminal."));
}

} // namespace lathe
