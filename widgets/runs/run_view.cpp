#include "widgets/runs/run_view.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "compare/result_caveats.h"
#include "widgets/common/run_list_model.h"
#include "widgets/common/user_paths.h"
#include "widgets/runs/curves_tab.h"
#include "widgets/runs/record_tabs.h"
#include "widgets/runs/text_tabs.h"

#include <QDesktopServices>
#include <QInputDialog>
#include <QMenu>
#include <QMessageBox>
#include <QUrl>

namespace lathe {

RunView::RunView(RunFeed* feed) : m_feed(feed)
{
    m_name->setObjectName("runName");
    m_status->setObjectName("runStatus");
    m_download->setToolTip(tr("Copy the run's output, such as its model, to this computer"));
    m_stop->setToolTip(tr("Save a checkpoint and stop (Ctrl+.)"));
    m_resume->setShortcut(Qt::CTRL | Qt::Key_R);
    m_resume->setToolTip(tr("Resume from the newest intact checkpoint (Ctrl+R)"));
    m_tabs->setObjectName("runTabs");
    m_tabs->addTab(new CurvesTab(m_workspace), tr("Curves"));
    m_tabs->addTab(m_results, tr("Results"));
    m_tabs->addTab(new OptionsTab(m_workspace), tr("Options"));
    m_tabs->addTab(new LogTab(m_workspace), tr("Log"));
    m_tabs->addTab(m_tryIt, tr("Try it"));
    m_tabs->addTab(m_review, tr("Review"));
    m_tabs->addTab(new MediaTab(m_workspace), tr("Media"));
    m_tabs->addTab(new SystemTab(m_workspace), tr("System"));
    m_tabs->addTab(new ProvenanceTab(m_workspace), tr("Code"));
    QBoxLayout* heading = makeRow({{m_name, 1},
                                   m_stop,
                                   m_resume,
                                   m_tokens,
                                   m_download,
                                   m_next,
                                   makeMenuButton(tr("Run actions"), m_menu)});
    setLayout(makeColumn({makeColumn({heading, m_status}, 2),
                          m_note,
                          m_cause,
                          m_actionBanner,
                          m_downloads,
                          m_caveats,
                          {m_tabs, 1}},
                         6));
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] { showRun(m_run); });
    for (const RunTab* tab : {m_results, m_review}) {
        connect(tab, &RunTab::newRunRequested, this, &RunView::newRunRequested);
        connect(tab, &RunTab::launched, this, &RunView::launched);
    }
    connect(m_stop, &QPushButton::clicked, this,
            [this] { m_feed->requestStop(m_run.id, StopMode::WithCheckpoint); });
    connect(feed, &RunFeed::waitingStopsChanged, this, &RunView::showStopButton);
    connect(m_download, &QPushButton::clicked, this, [this] {
        m_downloads->askAndDownload(m_run.folder / "output", fromStd(m_run.labels.name));
    });
    connect(m_resume, &QPushButton::clicked, this, [this] { resume({}); });
    connect(m_next, &QPushButton::clicked, this, &RunView::startNextStep);
    connect(m_tokens, &QPushButton::clicked, this,
            [this] { emit tokenizerRequested(tokenizerOf(m_run).value()); });
    m_actionBanner->follow(m_action);
    m_actionBanner->follow(m_resuming);
    connect(&m_resuming, &Background::failed, this, [this](const Failure& failure) {
        m_actionBanner->ask(withoutPathChoices(failure, *m_workspace, m_run.type()),
                            [this](const std::string& setting) {
                                m_resumeSettings.push_back(setting);
                                resume(m_resumeSettings);
                            });
    });
}

QMenu* RunView::makeMenu()
{
    auto* menu = new QMenu(this);
    QAction* resumeAction =
        menu->addAction(tr("Resume with changes…"), this, &RunView::resumeWithChanges);
    QAction* copyAction = menu->addAction(tr("New run with these options"), this,
                                          [this] { startFromThisRun(false); });
    QAction* scoreAction = menu->addAction(tr("Score a file with this model"), this,
                                           [this] { startFromThisRun(true); });
    QAction* checkpointsAction = menu->addAction(tr("Checkpoints, fork and export"), this,
                                                 [this] { emit checkpointsRequested(m_run.id); });
    QAction* sweepAction = menu->addAction(tr("Compare runs in this sweep"), this,
                                           [this] { emit sweepRequested(m_run.labels.sweep); });
    menu->addAction(m_workspace->host().empty() ? tr("Open run folder")
                                                : tr("Download run folder…"),
                    this, &RunView::openFolder);
    menu->addSeparator();
    QAction* killAction = menu->addAction(tr("Kill, without a checkpoint"), this, [this] {
        m_feed->requestStop(m_run.id, StopMode::Kill);
    });
    menu->addSeparator();
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        resumeAction->setEnabled(m_run.canResume());
        scoreAction->setEnabled(
            m_run.result.contains("best_step") ||
            (m_run.canResume() && m_run.hasModels() && m_run.progress.bestStep > 0));
        checkpointsAction->setEnabled(m_run.hasModels());
        sweepAction->setVisible(!m_run.labels.sweep.empty());
        killAction->setEnabled(isActive(m_run.state));
        copyAction->setEnabled(!m_run.imported);
    });
    return menu;
}

void RunView::addToMenu(const QList<QAction*>& actions)
{
    m_menu->addActions(actions);
}

void RunView::showRun(const RunSummary& run)
{
    if (run.id != m_run.id) {
        m_actionBanner->hide();
        m_readingWarnings.cancel();
        m_recordedWarnings.reset();
    }
    m_run = run;
    m_name->setText(fromStd(run.labels.name));
    m_status->setText(statusText());
    m_status->setToolTip(plainTooltip(m_status->text()));
    m_note->setText(fromStd(run.labels.note).simplified().left(400));
    m_note->setVisible(!run.labels.note.empty());
    showStopButton();
    m_download->setVisible(!m_workspace->host().empty() && run.state == RunState::Finished);
    m_resume->setVisible(run.canResume());
    m_resume->setEnabled(!m_resuming.isBusy());
    m_cause->say("error", translated(run.error));
    showCaveats();
    offerNextStep();
    for (const auto& [tab, shown] : {std::pair(1, m_results->suits(run)),
                                     {3, !run.imported},
                                     {4, m_tryIt->suits(run)},
                                     {5, m_review->suits(run)},
                                     {6, MediaView::suits(run)},
                                     {7, !run.imported},
                                     {8, run.type() != nullptr && run.type()->runsUserProgram}}) {
        if (m_tabs->isTabVisible(tab) != shown)
            m_tabs->setTabVisible(tab, shown);
    }
    static_cast<RunTab*>(m_tabs->currentWidget())->showRun(run);
}

void RunView::showCaveats()
{
    if (!m_run.progress.warning.empty())
        return m_caveats->say("warning", translated(m_run.progress.warning));
    const std::vector<Message> all =
        resultCaveats(m_run.result, m_recordedWarnings.value_or(std::vector<Message>()));
    if (all.empty() || m_tabs->currentIndex() != 1)
        return m_caveats->hide();
    // result.json has the warnings in English only. The run's record has translatable Messages.
    if (!m_recordedWarnings) {
        m_recordedWarnings.emplace();
        m_readingWarnings.run([workspace = m_workspace, id = m_run.id](
                                  const Progress&) { return workspace->details(id).warnings; },
                              [this](const std::vector<Message>& warnings) {
                                  m_recordedWarnings = warnings;
                                  showCaveats();
                              });
    }
    m_caveats->say("warning", translated(all.front()),
                   all.size() > 1 ? tr("See all %1").arg(all.size()) : QString(), [this, all] {
                       showCaveats();
                       QMessageBox box(QMessageBox::NoIcon, tr("Warnings about this result"),
                                       translated(joinedBy("%1\n\n%2", all)), QMessageBox::Close,
                                       this);
                       box.setTextFormat(Qt::PlainText);
                       box.exec();
                   });
}

void RunView::offerNextStep()
{
    const JobType* type = m_run.type();
    const bool hasNext = m_run.state == RunState::Finished && type != nullptr && type->nextStep;
    m_tokens->setText(type != nullptr && type->tokens == JobType::Tokens::Learned
                          ? tr("Inspect merges")
                          : tr("Inspect tokens"));
    m_tokens->setVisible(tokenizerOf(m_run).has_value());
    m_next->setText(hasNext ? translated(type->nextStep->title) : QString());
    m_next->setVisible(hasNext);
}

void RunView::startNextStep()
{
    m_action.run([workspace = m_workspace, id = m_run.id](
                     const Progress&) { return workspace->details(id).nextJob.value(); },
                 [this](const Job& job) { emit newRunRequested(job); });
}

QString RunView::statusText() const
{
    const RunProgress& progress = m_run.progress;
    const bool working = (m_run.state == RunState::Running || m_run.state == RunState::Queued) &&
                         !progress.stage.empty();
    QStringList parts{fromStd(m_run.id),
                      working ? translated(progress.stage) : RunListModel::stateText(m_run.state),
                      progress.totalSteps > 0
                          ? tr("step %1 of %2").arg(progress.step).arg(progress.totalSteps)
                          : tr("step %1").arg(progress.step)};
    if (m_run.state == RunState::Finished && progress.bestStep > 0 &&
        progress.step < progress.totalSteps)
        parts[1] = tr("finished (early stopping)");
    if (progress.examplesPerSecond > 0)
        parts << tr("%L1 rows/s").arg(progress.examplesPerSecond, 0, 'f', 0);
    if (working && progress.secondsLeft > 0)
        parts << tr("%1 left").arg(translated(formatDuration(progress.secondsLeft)));
    else if (progress.bestStep > 0)
        parts << tr("best at step %1").arg(progress.bestStep);
    return parts.join("  ·  ");
}

void RunView::showStopButton()
{
    const bool isWaiting = std::ranges::count(m_feed->waitingStops(), m_run.id) > 0;
    m_stop->setText(isWaiting && !m_workspace->host().empty() ? tr("Waiting to stop…")
                                                              : tr("Stop"));
    m_stop->setShortcut(Qt::CTRL | Qt::Key_Period); // setText() has cleared it
    m_stop->setEnabled(m_run.state != RunState::Stopping && !isWaiting);
    m_stop->setVisible(isActive(m_run.state));
}

void RunView::openFolder()
{
    const Path folder = m_run.imported ? m_run.imported->source.folder : m_run.folder;
    if (m_workspace->host().empty())
        QDesktopServices::openUrl(QUrl::fromLocalFile(fromStd(folder)));
    else
        m_downloads->askAndDownload(folder, fromStd(m_run.id));
}

void RunView::resume(const std::vector<std::string>& settings)
{
    m_resumeSettings = settings;
    m_resume->setEnabled(false);
    m_actionBanner->hide();
    m_resuming.run(
        [workspace = m_workspace, id = m_run.id, settings](const Progress& progress) {
            return workspace->resume(id, {.settings = settings}, progress);
        },
        [this](const RunSummary&) {
            m_actionBanner->hide();
            m_feed->reload();
        });
}

void RunView::resumeWithChanges()
{
    const std::string id = m_run.id;
    const QString text = QInputDialog::getMultiLineText(
        this, tr("Resume with changes"),
        tr("One key=value per line, such as compute.device=cpu.\nOnly paths and compute options "
           "can change."));
    std::vector<std::string> settings;
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts))
        settings.push_back(line.toStdString());
    if (!settings.empty() && id == m_run.id)
        resume(settings);
}

void RunView::startFromThisRun(bool scoreWithIt)
{
    m_action.run(
        [workspace = m_workspace, run = m_run, scoreWithIt](const Progress&) {
            const RunDetails details = workspace->details(run.id);
            return scoreWithIt ? details.scoringJob.value() : details.asGiven;
        },
        [this](const Job& job) { emit newRunRequested(job); });
}

} // namespace lathe
