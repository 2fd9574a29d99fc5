#include "widgets/new_run_page.h"

#include "base/numbers.h"
#include "base/process.h"
#include "base/strings.h"
#include "jobs/examples.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

namespace lathe {
namespace {

QPushButton* makeChoiceCard(const std::string& name, const QString& title,
                            const std::string& summary)
{
    QPushButton* card = makeButton({}, name.c_str(), "choice");
    QLabel* text = makeLabel(fromStd(summary), "muted");
    text->setWordWrap(true);
    text->setAlignment(Qt::AlignTop);
    card->setLayout(makeColumn({makeLabel(title, "heading"), {text, 1}}, 0));
    card->layout()->setContentsMargins(12, 8, 12, 4);
    card->setFixedHeight(74);
    card->setCheckable(true);
    card->setAccessibleName(title);
    card->setAccessibleDescription(text->text());
    return card;
}

} // namespace

NewRunPage::NewRunPage(const std::shared_ptr<Workspace>& workspace)
    : m_workspace(workspace), m_editor(new JobEditor(workspace))
{
    m_summary->setObjectName("checkSummary");
    m_launch->setShortcut(Qt::CTRL | Qt::Key_Return);
    m_launch->setToolTip(tr("The run goes on if this window closes (Ctrl+Enter)"));
    setLayout(makeColumn({makeLabel(tr("New run"), "title"),
                          makeChoices(),
                          {m_editor, 1},
                          m_banner,
                          makeRow({{m_summary, 1}, m_copy, m_launch})},
                         10));
    layout()->setContentsMargins(16, 12, 16, 10);

    m_pause.setSingleShot(true);
    m_pause.setInterval(250);
    connect(&m_pause, &QTimer::timeout, this, &NewRunPage::check);
    connect(m_editor, &JobEditor::changed, this, &NewRunPage::scheduleCheck);
    connect(m_copy, &QPushButton::clicked, this, &NewRunPage::copyAsCommand);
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
    QBoxLayout* row = makeRow({});
    const auto add = [&](QPushButton* card, auto action) {
        row->addWidget(card, 1);
        m_choices.addButton(card);
        connect(card, &QPushButton::clicked, this, action);
    };
    for (const Example& example : examples())
        add(makeChoiceCard(example.name, tr("Example: %1").arg(fromStd(example.title)),
                           example.summary),
            [this, &example] { openExample(example.name); });
    for (const JobType& type : jobTypes())
        add(makeChoiceCard(type.name, fromStd(type.title), type.summary),
            [this, &type] { openJob(Job(type)); });
    return row;
}

void NewRunPage::markChoice(const std::string& name)
{
    for (QAbstractButton* card : m_choices.buttons()) {
        if (card->objectName() == fromStd(name))
            card->setChecked(true);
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
    m_launch->setEnabled(false);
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
        [job = m_editor->job(), base = m_editor->base(), file = Path(path.toStdString()),
         isJob = suffix == "yaml" || suffix == "yml"](const Progress&) {
            if (isJob)
                return std::pair(Job::read(file), file.parent_path());
            Job changed = job;
            const bool isModel = std::filesystem::is_directory(file);
            // The other splits, the columns and the name belong to the file that is replaced.
            const bool replaces = !isModel && job.givenValues().contains(job.type().mainFile);
            for (const auto& [key, value] : job.givenValues().items()) {
                if (replaces && (key == "name" || key.starts_with("data.")))
                    changed.set(key, nullptr, {});
            }
            changed.set(isModel ? "model.source" : job.type().mainFile, file.string(), {});
            return std::pair(changed, base);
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
    m_launch->setEnabled(false);
    m_copy->setEnabled(complete);
    m_summary->setText(complete ? tr("Checking…")
                       : problem.isEmpty()
                           ? tr("Fill in “%1” to go on.").arg(fromStd(missing->label))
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
        facts << tr("%L1 %2 rows").arg(rows).arg(fromStd(split));
    facts << tr("%L1 steps").arg(report.steps);
    if (report.diskBytes > 0)
        facts << tr("up to %1 on disk").arg(fromStd(formatBytes(report.diskBytes)));
    m_summary->setText(facts.join("  ·  "));
    m_summary->setToolTip(plainTooltip(fromStd(joined(report.notes, "\n"))));
    m_banner->say("warning", fromStd(joined(report.warnings, "\n")));
    m_editor->showResolved(prepared.job);
    m_launch->setEnabled(true);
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
    for (QAbstractButton* card : m_choices.buttons())
        card->setEnabled(!launching);
}

void NewRunPage::launch()
{
    setLaunching(true);
    m_launch->setEnabled(false);
    m_summary->setText(tr("Launching…"));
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
