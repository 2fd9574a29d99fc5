#pragma once

#include "jobs/evaluated_rows.h"
#include "widgets/common/chip_view.h"
#include "widgets/common/notices.h"
#include "widgets/common/value_table.h"
#include "workspace/api/verdict_questions.h"
#include "workspace/api/workspace.h"

namespace lathe {

/// Shows whether the second of two runs is significantly better, and the rows it fixed and broke.
class VerdictTab : public QWidget {
    Q_OBJECT

public:
    VerdictTab();

    /// Compares the runs, unless their places, ids, states and names are the same as last time.
    void showRuns(const std::vector<PlacedRun>& runs);

signals:
    void swapRequested();

private:
    void showVerdict();
    void loadTokens();
    void showTokens(std::size_t run, const std::array<TokenizedRecord, 2>& records);

    std::vector<PlacedRun> m_runs;
    RunVerdict m_verdict;
    Banner* m_banner = new Banner("verdictBanner");
    QLabel* m_words = makeParagraph({}, "title");
    QLabel* m_evidence = makeParagraph();
    QLabel* m_notes = makeParagraph({}, "muted");
    QFrame* m_card = nullptr;
    ValueTable* m_rows = new ValueTable(tr("Rows that changed"), "changedRows", {5});
    std::array<QLabel*, 2> m_captions{new ElidedLabel("muted"), new ElidedLabel("muted")};
    std::array<ChipView*, 2> m_chips{new ChipView("firstTokens"), new ChipView("secondTokens")};
    QFrame* m_tokens = nullptr;
    ContentOrHint* m_view = nullptr;
    Background m_comparing;
    Background m_tokenizing;
};

} // namespace lathe
