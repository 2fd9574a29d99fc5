#include "widgets/new_run_page.h"

#include "base/numbers.h"
#include "base/process.h"
#include "base/strings.h"
#include "jobs/corpus_job.h"
#include "jobs/dropped_file.h"
#include "jobs/examples.h"

#include "widgets/sweep_dialog.h"
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

namespace lathe {
namespace {

QPushButton* makeChoice(const std::string& name, const std::string& title,
                        const std::string& summary)
{
    QPushButton* choice = makeButton(fromCore(title), name.c_str());
    choice->setCheckable(true);
    choice->setToolTip(plainTooltip(fromCore(summary)));
    choice->setAccessibleDescription(fromCore(summary));
    return choice;
}

Job withLikelyType(const Job& job, const Path& file, Workspace& workspace)
{
    if (job.type().dataForm == nullptr || !job.givenValues().contains(job.type().mainFile) ||
        std::filesystem::is_directory(file))
        return job;
    try {
        return withDroppedPath(Job(likelyJobType(workspace.preview(job).table)), file);
    } catch (const InputError&) {
        // Sentences make no table. For any other file, the editor shows why it cannot be read.
        const bool isText = file.extension() == ".txt";
        return isText ? withDroppedPath(Job(jobType(CorpusJob::typeName)), file) : job;
    }
}

} // namespace

NewRunPage::NewRunPage(const std::shared_ptr<Workspace>& workspace)
    : m_workspace(workspace), m_editor(new JobEditor(workspace))
{
    m_summary->setObjectName("checkSummary");
    m_launch->setShortcut(Qt::CTRL | Qt::Key_Return);
    m_launch->setToolTip(tr("The run goes on if this window closes (Ctrl+Enter)"));
    m_sweep->setToolTip(tr("Queue several runs of this job, with options that vary"));
    setLayout(makeColumn({makeRow({makeLabel(tr("New run"), "title"), {m_about, 1}}, 16),
                          makeChoices(),
                          {m_editor, 1},
                          m_banner,
                          makeRow({{m_summary, 1}, m_copy, m_sweep, m_launch})},
                         10));
    layout()->setContentsMargins(16, 12, 16, 10);

    m_pause.setSingleShot(true);
    m_pause.setInterval(250);
    connect(&m_pause, &QTimer::timeout, this, &NewRunPage::check);
    connect(m_editor, &JobEditor::changed, this, &NewRunPage::scheduleCheck);
    connect(m_copy, &QPushButton::clicked, this, &NewRunPage::copyAsCommand);
    connect(m_sweep, &QPushButton::clicked, this, &NewRunPage::sweep);
    connect(m_launch, &QPushButton::clicked, this, &NewRunPage::launch);
    connect(&m_opening, &Background::failed, this, [this](const Failure& failure) {
        m_banner->say("error", failure.message, tr("Dismiss"));
    });
    connect(&m_checking, &Background::failed, this, &NewRunPage::showFailure);
    connect(&m_checking, &Background::progressed, this, [this](const ProgressUpdate& update) {
        m_summary->setText(tr("Checking: %L1 rows read").arg(update.done));
    });
    connect(&m_launching, &Background::failed, this, &NewRunPage::showFailure);
    connect(&m_launching, &Background::progressed, this, [this](const ProgressUpdate& update) {
        m_banner->showProgress(update, [this] {
            m_launching.cancel();
            setLaunching(false);
            scheduleCheck();
        });
    });
    openJob(Job());
}

QLayout* NewRunPage::makeChoices()
{
    const auto rowTitled = [](const QString& title) {
        QLabel* label = makeLabel(title, "muted");
        label->setMinimumWidth(64);
        return makeRow({label, nullptr}, 6);
    };
    QBoxLayout* jobs = rowTitled(tr("Jobs"));
    QBoxLayout* samples = rowTitled(tr("Examples"));
    const auto add = [&](QBoxLayout* row, QPushButton* choice, auto action) {
        row->insertWidget(row->count() - 1, choice);
        m_choices.addButton(choice);
        connect(choice, &QPushButton::clicked, this, action);
    };
    for (const JobType& type : jobTypes())
        add(jobs, makeChoice(type.name, type.title, type.summary),
            [this, &type] { chooseType(type); });
    for (const Example& example : examples())
        add(samples, makeChoice(example.name, example.title, example.summary),
            [this, &example] { openExample(example.name); });
    return makeColumn({jobs, samples}, 6);
}

void NewRunPage::chooseType(const JobType& type)
{
    // A file that was dropped before the job was chosen stays.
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
    m_typeChosen = true;
    openJob(job);
}

void NewRunPage::markChoice(const std::string& name)
{
    for (QAbstractButton* choice : m_choices.buttons()) {
        if (choice->objectName() != fromStd(name))
            continue;
        choice->setChecked(true);
        m_about->setText(choice->accessibleDescription());
    }
}

void NewRunPage::openJob(const Job& job, const Path& base)
{
    m_opening.cancel();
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

void NewRunPage::openPath(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    m_opening.run(
        [workspace = m_workspace, job = m_editor->job(), base = m_editor->base(),
         file = Path(path.toStdString()), isJob = suffix == "yaml" || suffix == "yml",
         guess = !m_typeChosen](const Progress&) {
            if (isJob)
                return std::pair(Job::read(file), file.parent_path());
            const Job dropped = withDroppedPath(job, file);
            return std::pair(guess && job.givenValues().empty()
                                 ? withLikelyType(dropped, file, *workspace)
                                 : dropped,
                             base);
        },
        [this](const std::pair<Job, Path>& opened) { openJob(opened.first, opened.second); });
}

void NewRunPage::scheduleCheck()
{
    m_checking.cancel();
    m_pause.stop();
    if (m_launching.isBusy())
        return;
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
                           ? tr("Fill in “%1” to go on.").arg(fromCore(missing->label))
                           : QString());
    if (complete)
        m_pause.start();
}

void NewRunPage::check()
{
    m_checking.run([workspace = m_workspace, job = m_editor->job()](
                       const Progress& progress) { return workspace->check(job, progress); },
                   [this](const PreparedJob& prepared) { showReport(prepared); });
}

void NewRunPage::showReport(const PreparedJob& prepared)
{
    const CheckReport& report = prepared.report;
    QStringList facts;
    for (const auto& [split, rows] : report.rows)
        facts << tr("%L1 %2 rows").arg(rows).arg(fromCore(split));
    facts << (report.steps > 0 ? tr("%L1 steps").arg(report.steps) : tr("Ready to launch"));
    if (report.diskBytes > 0)
        facts << tr("up to %1 on disk").arg(fromStd(formatBytes(report.diskBytes)));
    m_summary->setText(facts.join("  ·  "));
    const std::size_t more =
        report.warnings.size() - std::min<std::size_t>(2, report.warnings.size());
    m_banner->say("warning",
                  fromCore(joined({report.warnings.begin(),
                                   report.warnings.end() - static_cast<std::ptrdiff_t>(more)},
                                  "\n")),
                  more > 0 ? tr("See all %1").arg(report.warnings.size()) : tr("Data check"),
                  [this] { m_editor->openCheck(); });
    m_editor->showChecked(prepared);
    allowLaunch(true);
}

void NewRunPage::showFailure(const Failure& failure)
{
    setLaunching(false);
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
    m_launching.run([workspace = m_workspace, job = m_editor->job()](
                        const Progress& progress) { return workspace->launch(job, {}, progress); },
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
                shellWord(m_workspace->location().string()) + " - <<'JOB'\n" +
                m_editor->job().toYaml() + "JOB\n"));
    m_summary->setText(tr("Copied. Paste it into a terminal."));
}

} // namespace lathe
