#pragma once

#include "jobs/cross_encoder/pair_questions.h"
#include "widgets/runs/run_tab.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QTimer>

namespace lathe {

/// Scores a pair with the run's model as it is typed.
class TryPairTab : public RunTab {
    Q_OBJECT

public:
    explicit TryPairTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override;
    void refresh() override;
    void buildFields(const std::vector<std::string>& fields);
    void ask();
    void showAnswer(const TrialAnswer& answer);
    void showNoAnswer(const QString& reason);

    QGridLayout* m_fields = new QGridLayout;
    std::array<std::vector<QLineEdit*>, 2> m_sides;
    QLabel* m_verdict = makeLabel({}, "metric");
    QProgressBar* m_score = new QProgressBar;
    QLabel* m_explanation = makeParagraph({}, "muted");
    QTimer m_debounce;
    Background m_asking;
    std::int64_t m_askedAtBestStep = 0;
};

} // namespace lathe
