#include "widgets/jobs/match/review_tab.h"

#include "workspace/api/given_paths.h"

#include <QAction>
#include <QMenu>

namespace lathe {

ReviewTab::ReviewTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_source->setObjectName("reviewSource");
    m_source->setAccessibleName(tr("Which pairs to review"));
    m_source->addItems({tr("Pairs in doubt"), tr("Random matches")});
    m_counts->setObjectName("reviewCounts");
    m_advice->setObjectName("reviewAdvice");
    m_learn->setToolTip(
        tr("Start a run that learns from all answers so far, and reuses the candidates"));
    auto* menu = new QMenu(this);
    m_encoder = menu->addAction(tr("Fine-tune a cross-encoder on the answers…"), this,
                                &ReviewTab::offerEncoder);
    m_encoder->setObjectName("trainOnAnswers");
    setContent(makeColumn(
        {makeRow({m_source, {m_counts, 1}, m_learn, makeMenuButton(tr("Review actions"), menu)}),
         m_advice,
         m_problem,
         {m_card, 1},
         makeRow({m_yes, m_no, m_unsure, nullptr, m_undo})}));

    connect(m_source, &QComboBox::activated, this, &ReviewTab::fetchPairs);
    connect(m_yes, &QPushButton::clicked, this, [this] { answer(ReviewAnswer::Yes); });
    connect(m_no, &QPushButton::clicked, this, [this] { answer(ReviewAnswer::No); });
    connect(m_unsure, &QPushButton::clicked, this, [this] { answer(ReviewAnswer::Unsure); });
    connect(m_undo, &QPushButton::clicked, this, &ReviewTab::undo);
    connect(m_learn, &QPushButton::clicked, this, &ReviewTab::learn);
    for (Background* work : {&m_storing, &m_launching}) {
        m_problem->follow(*work);
        connect(work, &Background::failed, this, &ReviewTab::showState);
    }
}

QPushButton* ReviewTab::makeKeyButton(const QString& text, const char* name, Qt::Key key)
{
    // A button's own shortcut clicks it 100 ms later, and again while the key is held.
    QPushButton* button = makeButton(text, name);
    auto* action = new QAction(button);
    action->setShortcut(key);
    action->setAutoRepeat(false);
    button->addAction(action);
    connect(action, &QAction::triggered, button, &QPushButton::click);
    return button;
}

void ReviewTab::clear()
{
    m_isLoaded = false;
    m_waiting.clear();
    m_answered.clear();
    m_state = {};
    m_problem->hide();
}

void ReviewTab::refresh()
{
    if (m_run.state != RunState::Finished)
        m_view->showHint(tr("Nothing to review yet"),
                         isActive(m_run.state)
                             ? tr("The pairs in doubt appear here when the run has finished.")
                             : tr("Resume the run, and let it finish."));
    else if (!m_isLoaded)
        fetchPairs();
}

void ReviewTab::fetchPairs()
{
    constexpr std::uint64_t pairsAhead = 50;
    m_waiting.clear();
    m_isLoaded = false;
    showState();
    m_background.run(
        [workspace = m_workspace, id = m_run.id,
         question = NextForReview{pairsAhead, m_source->currentIndex() == 1}](
            const Progress& progress) { return workspace->ask(id, question, progress); },
        [this](const NextForReview::Answer& next) {
            m_isLoaded = true;
            m_waiting.assign(next.pairs.begin(), next.pairs.end());
            m_state = next.state;
            showState();
            m_view->showContent();
        });
}

void ReviewTab::store(const ExplainedPair& pair, ReviewAnswer given,
                      const std::function<void()>& done)
{
    m_problem->hide();
    m_source->setEnabled(false);
    m_storing.append([workspace = m_workspace, id = m_run.id,
                      question = AnswerPair{pair.leftId, pair.rightId, given}](
                         const Progress&) { return workspace->ask(id, question); },
                     [this, id = m_run.id, done](const ReviewState& state) {
                         if (id == m_run.id) {
                             m_state = state;
                             done();
                         }
                         showState();
                     });
}

void ReviewTab::answer(ReviewAnswer given)
{
    // A second key while the first answer is being stored would be for a pair not yet seen.
    if (m_waiting.empty() || m_storing.isBusy() || m_launching.isBusy())
        return;
    store(m_waiting.front(), given, [this, pair = m_waiting.front()] {
        m_answered.push_back(pair);
        std::erase_if(m_waiting, [&](const ExplainedPair& each) {
            return each.leftRecord == pair.leftRecord && each.rightRecord == pair.rightRecord;
        });
        if (m_waiting.empty())
            fetchPairs();
    });
}

void ReviewTab::undo()
{
    if (m_answered.empty() || m_storing.isBusy() || m_launching.isBusy())
        return;
    store(m_answered.back(), ReviewAnswer::None, [this, pair = m_answered.back()] {
        m_answered.resize(m_answered.size() - (m_answered.empty() ? 0 : 1));
        m_background.cancel();
        m_isLoaded = true;
        m_waiting.push_front(pair);
    });
}

void ReviewTab::learn()
{
    if (m_storing.isBusy() || m_launching.isBusy())
        return;
    m_launching.run(
        [workspace = m_workspace, id = m_run.id](const Progress& progress) {
            const Job job =
                withUserPaths(*workspace, workspace->ask(id, JobFromAnswers{}, progress));
            return workspace->launch(job, {}, progress).id;
        },
        [this](const std::string& id) {
            showState();
            emit launched(id);
        });
    showState();
}

void ReviewTab::offerEncoder()
{
    m_launching.run(
        [workspace = m_workspace, id = m_run.id](const Progress& progress) {
            return withUserPaths(
                *workspace, workspace->ask(id, JobFromAnswers{.trainsEncoder = true}, progress));
        },
        [this](const Job& job) {
            showState();
            emit newRunRequested(job);
        });
    showState();
}

void ReviewTab::showState()
{
    m_card->setPlaceholderText(m_isLoaded ? tr("No pair is left to review here.") : QString());
    m_card->showPair(m_waiting.empty() ? std::nullopt : std::optional(m_waiting.front()));
    for (QPushButton* button : {m_yes, m_no, m_unsure})
        button->setEnabled(!m_waiting.empty() && !m_launching.isBusy());
    m_undo->setEnabled(!m_answered.empty() && !m_launching.isBusy());
    m_source->setEnabled(!m_storing.isBusy());
    const std::int64_t labels = m_state.yes + m_state.no;
    m_learn->setEnabled(labels > 0 && !m_state.labelsFile.empty() && !m_launching.isBusy());
    m_encoder->setEnabled(m_state.yes > 0 && m_state.no > 0 && !m_launching.isBusy());
    m_counts->setText(tr("%L1 same, %L2 different, %L3 unsure")
                          .arg(m_state.yes)
                          .arg(m_state.no)
                          .arg(m_state.unsure));
    m_counts->setToolTip(m_state.labelsFile.empty()
                             ? QString()
                             : plainTooltip(fromStd(asUserPath(*m_workspace, m_state.labelsFile))));
    const auto& [answered, correct, lower, upper] = m_state.precision;
    const auto percent = [](double share) { return QString::number(100 * share, 'f', 1); };
    m_advice->setText(
        m_source->currentIndex() == 0
            ? tr("Are these two records the same thing? Learn after every 100 to 150 answers.")
        : answered == 0
            ? tr("Answers for random matches estimate the precision. Pairs in doubt cannot.")
            : tr("Precision %1%, from %2% to %3% (95% interval): %L4 of %L5 random matches are "
                 "right.")
                  .arg(percent(static_cast<double>(correct) / static_cast<double>(answered)),
                       percent(lower), percent(upper))
                  .arg(correct)
                  .arg(answered));
}

} // namespace lathe
