#include "widgets/jobs/merges/try_sentence_tab.h"

#include <QHeaderView>

namespace lathe {

TrySentenceTab::TrySentenceTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_sentence->setObjectName("trySentence");
    m_sentence->setAccessibleName(tr("Sentence"));
    m_sentence->setPlaceholderText(tr("Type a sentence in any of the run's languages"));
    m_chips->setFixedHeight(2 * Chip::height + 24);
    m_facts->setObjectName("nearestFacts");
    styleTable(m_neighbours, tr("Nearest translations"), "nearest");
    m_neighbours->setColumnCount(3);
    m_neighbours->setHorizontalHeaderLabels(
        {tr("Cosine"), tr("Language"), tr("Nearest translations")});
    m_neighbours->horizontalHeader()->setDefaultSectionSize(80);
    m_neighbours->horizontalHeader()->setStretchLastSection(true);
    setContent(makeColumn({m_sentence, m_chips, m_facts, {m_neighbours, 1}}));
    connect(m_sentence, &QLineEdit::textChanged, this, [this] {
        if (!m_background.isBusy())
            refresh();
    });
}

void TrySentenceTab::refresh()
{
    if (!m_run.type()->answers(FindNearest::name))
        return m_view->showHint(tr("There is nothing to search here"),
                                tr("Try the model in the run that trained it."));
    const std::tuple wanted(m_sentence->text(), m_run.progress.bestStep, m_run.state);
    if (std::exchange(m_asked, wanted) == wanted)
        return;
    m_background.run(
        [workspace = m_workspace, id = m_run.id, text = m_sentence->text().toStdString()](
            const Progress&) { return workspace->ask(id, FindNearest{text}); },
        [this](const NearestAnswer& answer) {
            showAnswer(answer);
            refresh(); // more may have been typed meanwhile
        });
}

void TrySentenceTab::showAnswer(const NearestAnswer& answer)
{
    std::vector<Chip> chips;
    std::vector<bool> merged;
    for (std::size_t i = 0; i < answer.ids.size(); ++i) {
        chips.push_back({visibleText(answer.tokens[i]), QString::number(answer.ids[i])});
        merged.push_back(answer.ids[i] >= answer.vocabulary);
    }
    m_chips->showChips(std::move(chips), std::move(merged));
    m_facts->setText(answer.ids.empty()
                         ? tr("The sentence's tokens and its nearest translations appear here.")
                         : tr("Read as %3, with merged tokens in colour. Searched %L2 sentences of "
                              "the run's data with the weights from step %L1.")
                               .arg(answer.step)
                               .arg(answer.searched)
                               .arg(fromStd(answer.language)));
    m_neighbours->setRowCount(static_cast<int>(answer.neighbours.size()));
    for (int row = 0; row < m_neighbours->rowCount(); ++row) {
        const auto& [text, language, cosine] = answer.neighbours[row];
        fillRow(m_neighbours, row,
                {QString::number(cosine, 'f', 3), fromStd(language), fromStd(text)});
    }
    m_view->showContent();
}

} // namespace lathe
