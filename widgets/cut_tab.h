#pragma once

#include "widgets/notices.h"
#include "widgets/span_view.h"

#include <QSlider>
#include <QTimer>

namespace lathe {

/// A text as one tokenizer cut it, ready to be shown.
struct Cut {
    Explanation explanation;
    std::vector<Chip> chips;
    std::optional<MergeTree> tree; ///< for BPE
    SpanDiagram diagram;

    Cut(const Inspector& inspector, const std::string& text);
};

/// The working of a tokenizer: BPE's merges, which can be stepped through, or a lattice.
class CutTab : public QWidget {
    Q_OBJECT

public:
    CutTab();

    void showCut(std::shared_ptr<const Cut> cut);
    void revealToken(std::size_t token);

private:
    void showStep();
    void setPlaying(bool playing);
    QString latticeCaption() const;

    std::shared_ptr<const Cut> m_cut;
    SpanView* m_spans = new SpanView;
    QLabel* m_caption = new ElidedLabel("muted");
    QPushButton* m_play = makeButton(tr("Play"), "playMerges");
    QSlider* m_step = new QSlider(Qt::Horizontal);
    QFrame* m_stepper = nullptr;
    ContentOrHint* m_view = nullptr;
    QTimer m_timer;
};

} // namespace lathe
