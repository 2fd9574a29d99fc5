#include "widgets/tokenizers/steps_tab.h"

#include <cmath>

namespace lathe {

TokenizedText::TokenizedText(const ExplainedText& text) : explanation(text.explanation)
{
    for (const Piece& token : explanation.tokens) {
        const VocabularyEntry& entry = text.entries.at(token.id);
        chips.push_back({visibleText(entry.text), QString::number(token.id),
                         tokenTooltip(entry, explanation.kind)});
    }
    diagram = explanation.kind == ModelKind::Bpe ? mergeDiagram(text, tree.emplace(explanation))
                                                 : latticeDiagram(text);
}

StepsTab::StepsTab()
{
    m_caption->setObjectName("stepsCaption");
    m_view = new ContentOrHint(makeFrame(makeColumn(
        {makeRow({m_stepper, {m_caption, 1}, m_spans->makeExportButton()}, 14), {m_spans, 1}})));
    setLayout(makeTabColumn({m_view}));

    connect(m_stepper, &Stepper::stepped, this, [this] { showStep(true); });
}

void StepsTab::showText(std::shared_ptr<const TokenizedText> text)
{
    m_stepper->setPlaying(false);
    m_text = std::move(text);
    if (!m_text || m_text->explanation.tokens.empty())
        return m_view->showHint(tr("Nothing to tokenize"), tr("Type or paste some text above."));
    if (m_text->explanation.kind == ModelKind::Other)
        return m_view->showHint(
            tr("There are no steps to show"),
            tr("This tokenizer splits into whole words or characters, or has unused pieces."));
    m_view->showContent();
    m_spans->showDiagram(m_text->diagram);
    m_stepper->setVisible(m_text->tree.has_value());
    if (!m_text->tree)
        return m_caption->setText(latticeCaption());
    const auto merges = static_cast<int>(m_text->tree->merges.size());
    m_stepper->setRange(merges, merges);
    showStep(false);
}

QString StepsTab::latticeCaption() const
{
    if (m_text->explanation.kind == ModelKind::WordPiece)
        return tr("WordPiece takes the longest match in each word, from the left. Shorter matches "
                  "are shown below it.");
    double sum = 0;
    for (const Piece& piece : m_text->explanation.steps)
        sum += piece.chosen && !std::isnan(piece.score) ? piece.score : 0;
    return tr("Of all paths through these %L1 pieces, the coloured one has the highest log "
              "probability: %2.")
        .arg(m_text->explanation.steps.size())
        .arg(QString::number(sum, 'f', 1).replace('-', "−"));
}

void StepsTab::showStep(bool reveal)
{
    const MergeTree& tree = m_text->tree.value();
    const auto step = static_cast<std::size_t>(m_stepper->value());
    m_spans->restyle([&](SpanDiagram& diagram) { showMergeStep(diagram, tree, step); });
    const std::size_t tokens = tree.nodes.size() - tree.merges.size() - step;
    if (step == 0)
        return m_caption->setText(tr("Before the first merge there are %L1 symbols.").arg(tokens));
    const MergeTree::Node& node = tree.nodes[tree.merges[step - 1]];
    m_caption->setText(
        tr("Merge %L1 of %L2 has rank %L3 and leaves %L4 tokens: %5 + %6")
            .arg(step)
            .arg(tree.merges.size())
            .arg(std::llround(node.piece.score))
            .arg(tokens)
            .arg(m_text->diagram[node.left].chip.text, m_text->diagram[node.right].chip.text));
    if (reveal)
        m_spans->reveal(node.piece.begin, node.piece.end);
}

void StepsTab::revealToken(std::size_t token)
{
    if (m_text && token < m_text->explanation.tokens.size())
        m_spans->reveal(m_text->explanation.tokens[token].begin,
                        m_text->explanation.tokens[token].end);
}

} // namespace lathe
