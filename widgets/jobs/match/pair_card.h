#pragma once

#include "jobs/review_questions.h"

#include <QTextBrowser>

namespace lathe {

/// Two records side by side, with their differences marked.
class PairCard : public QTextBrowser {
    Q_OBJECT

public:
    /// Someone who labels a pair is not shown the model's opinion, which would sway the answer.
    enum class Evidence { Shown, Hidden };

    PairCard(Evidence evidence, const char* objectName);

    void showPair(std::optional<ExplainedPair> pair);
    const std::optional<ExplainedPair>& pair() const { return m_pair; }

protected:
    void changeEvent(QEvent* event) override;

private:
    QString evidenceRows() const;
    void render();

    Evidence m_evidence;
    std::optional<ExplainedPair> m_pair;
};

} // namespace lathe
