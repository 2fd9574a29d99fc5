#include "widgets/jobs/cross_encoder/try_pair_tab.h"

#include "base/numbers.h"
namespace lathe {

TryPairTab::TryPairTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_verdict->setObjectName("verdict");
    m_score->setRange(0, 1000);
    m_score->setTextVisible(false);
    m_score->setAccessibleName(tr("Score"));
    m_fields->setSpacing(8);
    setContent(makeColumn(
        {m_fields, makeFrame(makeColumn({m_verdict, m_score, m_explanation}), "card", 14), nullptr},
        14));
    m_debounce.setSingleShot(true);
    m_debounce.setInterval(150);
    connect(&m_debounce, &QTimer::timeout, this, &TryPairTab::ask);
    connect(&m_asking, &Background::failed, this,
            [this](const Failure& failure) { showNoAnswer(failure.message); });
}

void TryPairTab::clear()
{
    m_debounce.stop();
    m_asking.cancel();
    m_sides = {};
    while (const std::unique_ptr<QLayoutItem> item{m_fields->takeAt(0)})
        delete item->widget();
}

void TryPairTab::refresh()
{
    if (!m_sides[0].empty()) {
        if (m_askedAtBestStep != m_run.progress.bestStep)
            ask();
        return;
    }
    m_background.run(
        [workspace = m_workspace, id = m_run.id](const Progress&) {
            return workspace->details(id).job.givenValues().value("data.fields",
                                                                  std::vector<std::string>());
        },
        [this](const std::vector<std::string>& fields) { buildFields(fields); });
}

void TryPairTab::buildFields(const std::vector<std::string>& fields)
{
    const QStringList sideNames{tr("First record"), tr("Second record")};
    for (int side = 0; side < 2; ++side) {
        m_fields->addWidget(makeLabel(sideNames[side], "heading"), 0, side + 1);
        for (int i = 0; i < std::max<int>(1, static_cast<int>(fields.size())); ++i) {
            const QString name = fields.empty() ? tr("Text") : fromStd(fields[i]);
            auto* edit = m_sides[side].emplace_back(new QLineEdit);
            edit->setAccessibleName(sideNames[side] + ": " + name);
            edit->setObjectName(QString("try%1.%2").arg(side).arg(i));
            connect(edit, &QLineEdit::textChanged, &m_debounce, qOverload<>(&QTimer::start));
            m_fields->addWidget(edit, i + 1, side + 1);
            if (side == 0)
                m_fields->addWidget(makeLabel(name, "muted"), i + 1, 0);
        }
    }
    ask();
    m_view->showContent();
}

void TryPairTab::ask()
{
    if (m_asking.isBusy()) { // the worker answers one request at a time; retry later
        m_debounce.start();
        return;
    }
    m_askedAtBestStep = m_run.progress.bestStep;
    std::array<std::vector<std::string>, 2> values;
    bool complete = true;
    for (std::size_t side = 0; side < values.size(); ++side) {
        for (const QLineEdit* edit : m_sides[side])
            values[side].push_back(edit->text().toStdString());
        complete = complete && !std::ranges::all_of(values[side], &std::string::empty);
    }
    if (!complete) {
        showNoAnswer(tr("Type two records to see whether the model predicts a match."));
        return;
    }
    if (m_verdict->isHidden())
        m_explanation->setText(tr("Running the model…"));
    m_asking.run(
        [workspace = m_workspace, id = m_run.id, values](const Progress&) {
            return workspace->ask(id, TryPair{values[0], values[1]});
        },
        [this](const TrialAnswer& answer) { showAnswer(answer); });
}

void TryPairTab::showAnswer(const TrialAnswer& answer)
{
    m_verdict->setText((answer.score >= answer.threshold ? tr("Match: %1") : tr("No match: %1"))
                           .arg(answer.score, 0, 'f', 4));
    m_score->setValue(qRound(answer.score * 1000));
    QStringList facts{
        tr("A score of %1 or more is a match.").arg(fromStd(formatNumber(answer.threshold))),
        (answer.truncated ? tr("The pair was truncated to %1 tokens.")
                          : tr("The pair has %1 tokens."))
            .arg(answer.tokens)};
    if (answer.step > 0)
        facts << tr("The weights are from step %1.").arg(answer.step);
    m_explanation->setText(facts.join(' '));
    m_verdict->show();
    m_score->show();
}

void TryPairTab::showNoAnswer(const QString& reason)
{
    m_verdict->hide();
    m_score->hide();
    m_explanation->setText(reason);
}

} // namespace lathe
