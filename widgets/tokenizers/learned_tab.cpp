#include "widgets/tokenizers/learned_tab.h"

namespace lathe {

LearnedTab::LearnedTab(std::shared_ptr<Workspace> workspace) : m_workspace(std::move(workspace))
{
    m_caption->setObjectName("learnedCaption");
    m_language->setObjectName("learnedLanguage");
    m_language->setAccessibleName(tr("The text's language"));
    m_language->setMinimumWidth(130);
    m_showTable->setCheckable(true);
    m_views->addWidget(m_arcs);
    m_views->addWidget(makeFrame(makeRow({{m_tables[0], 1}, {m_tables[1], 1}}, 14)));
    QPushButton* exporting = m_arcs->makeExportButton();
    connect(m_showTable, &QPushButton::toggled, exporting, &QWidget::setHidden);
    setLayout(
        makeTabColumn({makeRow({m_stepper, {m_caption, 1}, m_language, exporting, m_showTable}, 10),
                       {m_view, 1}}));

    connect(m_stepper, &Stepper::stepped, this, &LearnedTab::fetchScores);
    connect(m_language, &QComboBox::activated, this, &LearnedTab::fetchScores);
    connect(m_showTable, &QPushButton::toggled, this, [this](bool table) {
        m_views->setCurrentIndex(table ? 1 : 0);
        m_language->setVisible(!table);
        fetchScores();
    });
    for (LearnedMergesTable* table : m_tables) {
        connect(table, &LearnedMergesTable::failed, this, &LearnedTab::showFailure);
        connect(table, &LearnedMergesTable::rowsArrived, this, [this] {
            if (!m_showTable->isChecked())
                return;
            m_caption->setText(stepCaption());
            m_view->showContent();
        });
        connect(table, &LearnedMergesTable::exampleChosen, this, [this](const QString& sentence) {
            emit exampleChosen(sentence);
            m_showTable->setChecked(false);
        });
    }
    for (Background* work : {&m_listingSteps, &m_scoring})
        connect(work, &Background::failed, this, &LearnedTab::showFailure);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (isVisible() && !m_languages.empty() && !m_listingSteps.isBusy())
            fetchSteps();
    });
    m_timer.start(m_workspace->host().empty() ? 700 : 2000);
}

void LearnedTab::showTokenizer(const OpenedTokenizer& tokenizer)
{
    if (std::exchange(m_tokenizer, tokenizer) == tokenizer)
        return;
    m_listingSteps.cancel();
    m_scoring.cancel();
    m_stepper->setPlaying(false);
    m_steps.clear();
    m_step.reset();
    m_caption->clear();
    const bool hasMerges = tokenizer && tokenizer->merges;
    const LearnedMergeFacts merges = hasMerges ? *tokenizer->merges : LearnedMergeFacts();
    m_languages.clear();
    for (const std::string& name : merges.languages)
        m_languages << fromStd(name);
    m_language->clear();
    m_language->addItems(QStringList{tr("Detect")} + m_languages);
    for (LearnedMergesTable* table : m_tables)
        table->open(hasMerges ? tokenizer->location : "", m_languages);
    if (!merges.problem.empty()) {
        showFailure({translated(merges.problem)});
    } else if (hasMerges) {
        m_view->showHint(tr("No scores yet"), tr("They appear here as soon as training starts."));
        fetchSteps();
    }
    emit opened(hasMerges, fromStd(merges.sample));
}

void LearnedTab::showText(const std::string& text)
{
    m_text = text;
    if (!m_showTable->isChecked())
        fetchScores();
}

void LearnedTab::fetchSteps()
{
    m_listingSteps.run(
        [workspace = m_workspace, question = ListMergeSteps{m_tokenizer->location}](
            const Progress& progress) { return workspace->inspect(question, progress); },
        [this](const std::vector<std::int64_t>& steps) {
            if (steps == m_steps || steps.empty())
                return;
            const auto last = static_cast<int>(steps.size()) - 1;
            m_stepper->setRange(last, m_steps.empty() || m_stepper->isAtEnd() ? last
                                                                              : m_stepper->value());
            m_stepper->setVisible(steps.front() >= 0);
            m_steps = steps;
            if (m_step != m_steps[m_stepper->value()])
                fetchScores();
        });
}

void LearnedTab::fetchScores()
{
    if (m_steps.empty())
        return;
    const std::int64_t step = m_steps[m_stepper->value()];
    m_step = step;
    m_scoring.cancel();
    if (!m_tokenizer->merges.value().merging) {
        m_caption->setText(stepCaption());
        return m_view->showHint(tr("This model does not merge"),
                                tr("It is a baseline, trained with model.merging off."));
    }
    if (m_showTable->isChecked()) {
        for (LearnedMergesTable* table : m_tables)
            table->showStep(step);
        return;
    }
    ScoreSentenceEdges question{m_tokenizer->location, step, m_text};
    if (m_language->currentIndex() > 0)
        question.language = m_language->currentIndex() - 1;
    m_scoring.run([workspace = m_workspace, question](
                      const Progress& progress) { return workspace->inspect(question, progress); },
                  [this](const SentenceEdges& sentence) { showSentence(sentence); });
}

void LearnedTab::showSentence(const SentenceEdges& sentence)
{
    const QString step = stepCaption();
    m_caption->setText(step);
    if (sentence.tokens.empty())
        return m_view->showHint(tr("Nothing to merge"), tr("Type or paste some text above."));
    m_language->setItemText(
        0, m_language->currentIndex() == 0
               ? tr("Detected: %1").arg(m_languages.value(static_cast<int>(sentence.language)))
               : tr("Detect"));
    std::vector<Chip> tokens(sentence.tokens.size());
    std::ranges::transform(sentence.tokens, tokens.begin(),
                           [](const std::string& text) { return Chip{visibleText(text)}; });
    m_arcs->showSentence(std::move(tokens), sentence.edges);
    const auto merges =
        std::ranges::count(sentence.edges, EdgeVerdict::Outcome::Chosen, &EdgeVerdict::outcome);
    const QString counts = tr("%L1 tokens become %L2")
                               .arg(sentence.tokens.size())
                               .arg(std::ssize(sentence.tokens) - merges);
    m_caption->setText(step.isEmpty() ? counts : step + "  ·  " + counts);
    m_view->showContent();
}

void LearnedTab::showFailure(const Failure& failure)
{
    m_step.reset(); // so that fetchSteps() tries again when the steps change
    m_view->showHint(tr("The merges cannot be shown"), failure.message);
}

QString LearnedTab::stepCaption() const
{
    const qint64 step = m_steps.at(m_stepper->value());
    return step < 0 ? QString() : tr("Step %L1").arg(step);
}

} // namespace lathe
