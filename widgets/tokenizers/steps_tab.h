#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/stepper.h"
#include "widgets/tokenizers/span_view.h"

namespace lathe {

/// One tokenizer's output for a text, prepared for drawing.
struct TokenizedText {
    Explanation explanation;
    std::vector<Chip> chips;       ///< one for each token, with its id as the detail
    std::optional<MergeTree> tree; ///< for BPE
    SpanDiagram diagram;

    explicit TokenizedText(const ExplainedText& text);
};

/// Shows how a text was tokenized: BPE's merges, which can be stepped through, or a lattice.
class StepsTab : public QWidget {
    Q_OBJECT

public:
    StepsTab();

    void showText(std::shared_ptr<const TokenizedText> text);
    void revealToken(std::size_t token);

private:
    void showStep(bool reveal);
    QString latticeCaption() const;

    std::shared_ptr<const TokenizedText> m_text;
    SpanView* m_spans = new SpanView;
    QLabel* m_caption = new ElidedLabel("muted");
    Stepper* m_stepper = new Stepper("Merge", tr("Merges done"));
    ContentOrHint* m_view = nullptr;
};

} // namespace lathe
