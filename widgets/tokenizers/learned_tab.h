#pragma once

#include "widgets/common/background.h"
#include "widgets/common/notices.h"
#include "widgets/common/stepper.h"
#include "widgets/tokenizers/arc_view.h"
#include "widgets/tokenizers/learned_merges_table.h"

#include <QComboBox>

namespace lathe {

/// Shows learned merges at any recorded training step: applied to the typed text, or as tables.
/// While the slider is at its end, the tab follows a run that is still training.
class LearnedTab : public QWidget {
    Q_OBJECT

public:
    explicit LearnedTab(std::shared_ptr<Workspace> workspace);

    /// The tokenizer may be null, and need not have learned merges.
    void showTokenizer(const OpenedTokenizer& tokenizer);
    void showText(const std::string& text);

signals:
    /// `sample` is a sentence of the run's data, if there is one.
    void opened(bool hasMerges, const QString& sample);
    void exampleChosen(const QString& sentence);

private:
    void fetchSteps();
    void fetchScores();
    void showSentence(const SentenceEdges& sentence);
    void showFailure(const Failure& failure);
    QString stepCaption() const;

    std::shared_ptr<Workspace> m_workspace;
    OpenedTokenizer m_tokenizer;
    QStringList m_languages;
    std::string m_text;
    std::vector<std::int64_t> m_steps;
    std::optional<qint64> m_step; ///< the step whose scores are shown or being fetched
    Stepper* m_stepper = new Stepper("Learned", tr("Training step"));
    QLabel* m_caption = new ElidedLabel("muted");
    QComboBox* m_language = new QComboBox;
    QPushButton* m_showTable = makeButton(tr("All merges"), "allMerges");
    ArcView* m_arcs = new ArcView;
    std::array<LearnedMergesTable*, 2> m_tables{new LearnedMergesTable(m_workspace, 0),
                                                new LearnedMergesTable(m_workspace, 1)};
    QStackedWidget* m_views = new QStackedWidget;
    ContentOrHint* m_view = new ContentOrHint(m_views);
    QTimer m_timer;
    Background m_listingSteps;
    Background m_scoring;
};

} // namespace lathe
