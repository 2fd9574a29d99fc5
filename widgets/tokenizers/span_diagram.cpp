#include "widgets/tokenizers/span_diagram.h"

#include "text/unicode.h"
#include "widgets/common/controls.h"

#include <cmath>

namespace lathe {
namespace {

SpanBox boxFor(const Piece& piece, const ExplainedText& text)
{
    const Explanation& explanation = text.explanation;
    SpanBox box{.begin = piece.begin, .end = piece.end};
    if (piece.id == noToken) {
        box.chip = {visibleText(explanation.text.substr(piece.begin, piece.end - piece.begin)),
                    QObject::tr("no token"),
                    QObject::tr("This character is not in the vocabulary, so it becomes bytes or "
                                "the unknown token.")};
        return box;
    }
    const VocabularyEntry& entry = text.entries.at(piece.id);
    const int decimals = explanation.kind == ModelKind::Bpe ? 0 : 1;
    box.chip = {visibleText(entry.text),
                std::isnan(piece.score)
                    ? QString()
                    : QString::number(piece.score, 'f', decimals).replace('-', "−"),
                tokenTooltip(entry, explanation.kind)};
    return box;
}

} // namespace

SpanDiagram mergeDiagram(const ExplainedText& text, const MergeTree& tree)
{
    SpanDiagram diagram;
    for (const MergeTree::Node& node : tree.nodes) {
        SpanBox& box = diagram.emplace_back(boxFor(node.piece, text));
        box.row = node.level;
        box.parent = node.parent;
    }
    // A piece has the colour of the token that it ends up in.
    std::size_t place = 0;
    for (const std::size_t token : tree.tokensAfter(tree.merges.size()))
        diagram[token].colour = place++;
    for (std::size_t i = diagram.size(); i-- > 0;)
        diagram[i].colour =
            diagram[diagram[i].parent == MergeTree::none ? i : diagram[i].parent].colour;
    return diagram;
}

void showMergeStep(SpanDiagram& diagram, const MergeTree& tree, std::size_t step)
{
    using enum SpanBox::Look;
    for (std::size_t i = 0; i < diagram.size(); ++i)
        diagram[i].look = tree.nodes[i].step > step ? Coming : Spent;
    for (const std::size_t token : tree.tokensAfter(step))
        diagram[token].look = Token;
    if (step > 0)
        diagram[tree.merges[step - 1]].look = Newest;
}

SpanDiagram latticeDiagram(const ExplainedText& text)
{
    const Explanation& explanation = text.explanation;
    SpanDiagram diagram;
    forEachCharacter(explanation.text, [&](Character character) {
        const auto begin =
            static_cast<std::size_t>(character.bytes.data() - explanation.text.data());
        diagram.push_back({{visibleText(character.bytes)},
                           begin,
                           begin + character.bytes.size(),
                           0,
                           SpanBox::Look::Text});
    });
    std::vector<std::size_t> rowEnds; // where the last box ends, in each row from row 2 on
    auto token = explanation.tokens.begin();
    for (const Piece& piece : explanation.steps) {
        SpanBox& box = diagram.emplace_back(boxFor(piece, text));
        if (piece.chosen) {
            token = std::find_if(token, explanation.tokens.end(),
                                 [&](const Piece& each) { return each.end > piece.begin; });
            box.row = 1;
            box.look = SpanBox::Look::Token;
            box.colour = static_cast<std::size_t>(token - explanation.tokens.begin());
            continue;
        }
        const auto row = static_cast<std::size_t>(
            std::ranges::find_if(rowEnds, [&](std::size_t end) { return end <= piece.begin; }) -
            rowEnds.begin());
        rowEnds.resize(std::max(rowEnds.size(), row + 1));
        rowEnds[row] = piece.end;
        box.row = row + 2;
    }
    return diagram;
}

} // namespace lathe
