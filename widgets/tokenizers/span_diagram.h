#pragma once

#include "text/merge_tree.h"
#include "widgets/common/token_style.h"
#include "workspace/api/tokenizer_questions.h"

namespace lathe {

/// A chip that is drawn under a range of the text.
struct SpanBox {
    enum class Look {
        Text,   ///< a character, with no box
        Token,  ///< coloured
        Newest, ///< coloured and outlined
        Spent,  ///< merged into a longer token, or not on the best path
        Coming  ///< a merge at a later step
    };

    Chip chip;
    std::size_t begin = 0; ///< a byte offset in the explanation's text
    std::size_t end = 0;
    std::size_t row = 0;
    Look look = Look::Spent;
    std::size_t colour = 0;
    std::size_t parent = MergeTree::none; ///< the box that a line joins it to
};

using SpanDiagram = std::vector<SpanBox>;

/// A box for each node of a BPE tree: the initial symbols in row 0, and each merge below its parts.
SpanDiagram mergeDiagram(const ExplainedText& text, const MergeTree& tree);
/// Styles the boxes of a mergeDiagram() to show the state after `step` merges.
void showMergeStep(SpanDiagram& diagram, const MergeTree& tree, std::size_t step);

/// A lattice: the characters in row 0, the best path in row 1, and the other candidates below.
SpanDiagram latticeDiagram(const ExplainedText& text);

} // namespace lathe
