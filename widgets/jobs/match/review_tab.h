#pragma once

#include "widgets/jobs/match/pair_card.h"
#include "widgets/runs/run_tab.h"

#include <QComboBox>

namespace lathe {

/// Asks about one pair at a time. The next one shows only when the answer is on disk.
class ReviewTab : public RunTab {
    Q_OBJECT

public:
    explicit ReviewTab(std::shared_ptr<Workspace> workspace);

private:
    QPushButton* makeKeyButton(const QString& text, const char* name, Qt::Key key);
    void clear() override;
    void refresh() override;
    void fetchPairs();
    void answer(ReviewAnswer given);
    void undo();
    /// Stores the answer, and then calls `done` if the tab still shows the same run.
    void store(const ExplainedPair& pair, ReviewAnswer given, const std::function<void()>& done);
    void learn();
    void offerEncoder();
    void showState();

    bool m_isLoaded = false;
    std::deque<ExplainedPair> m_waiting; ///< the first is shown
    std::vector<ExplainedPair> m_answered;
    ReviewState m_state;
    Background m_storing; ///< separate, so that selecting another run cancels no answer
    Background m_launching;
    QComboBox* m_source = new QComboBox;
    QLabel* m_counts = new ElidedLabel("muted");
    QLabel* m_advice = makeParagraph({}, "muted");
    Banner* m_problem = new Banner("reviewProblem");
    PairCard* m_card = new PairCard(PairCard::Evidence::Hidden, "reviewedPair");
    QPushButton* m_yes = makeKeyButton(tr("Same (Y)"), "answerYes", Qt::Key_Y);
    QPushButton* m_no = makeKeyButton(tr("Different (N)"), "answerNo", Qt::Key_N);
    QPushButton* m_unsure = makeKeyButton(tr("Unsure (U)"), "answerUnsure", Qt::Key_U);
    QPushButton* m_undo = makeKeyButton(tr("Undo (Z)"), "undoAnswer", Qt::Key_Z);
    QPushButton* m_learn = makeButton(tr("Learn from these"), "learnFromAnswers", "primary");
    QAction* m_encoder = nullptr;
};

} // namespace lathe
