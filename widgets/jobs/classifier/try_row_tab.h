#pragma once

#include "jobs/classifier/classifier_questions.h"
#include "widgets/runs/run_tab.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QTimer>

namespace lathe {

/// Classifies a row, a series or a text with the run's model as it is typed.
class TryRowTab : public RunTab {
    Q_OBJECT

public:
    explicit TryRowTab(std::shared_ptr<Workspace> workspace);

private:
    /// The name, bar and probability of one of the top predicted classes.
    struct Bar {
        QLabel* name = new ElidedLabel("");
        QProgressBar* meter = new QProgressBar;
        QLabel* value = makeLabel({}, "muted");
    };

    void clear() override;
    void refresh() override;
    void buildFields(const RowForm& form);
    QWidget* makeEdit(const RowForm::Field& field);
    void takeSample();
    void ask();
    void showAnswer(const RowAnswer& answer, const QString& explanation);

    QScrollArea* m_area = makeScrollArea(new QWidget);
    std::vector<QWidget*> m_edits; ///< a QPlainTextEdit for a text, else a QLineEdit
    QPushButton* m_next = makeButton(tr("Next validation row"), "nextSample");
    QLabel* m_origin = new ElidedLabel("muted");
    QLabel* m_verdict = new ElidedLabel("metric");
    std::array<Bar, 8> m_bars;
    QLabel* m_explanation = makeParagraph({}, "muted");
    std::vector<RowForm::Sample> m_samples;
    std::size_t m_nextSample = 0;
    QTimer m_debounce;
    Background m_asking;
    std::int64_t m_askedAtBestStep = 0;
    bool m_hasForm = false;
};

} // namespace lathe
