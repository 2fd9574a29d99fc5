#include "widgets/jobs/merges/retrieval_results_tab.h"
#include "jobs/merges/merges_questions.h"

#include <QHeaderView>

namespace lathe {
namespace {

QStringList retrievalMetrics(const Json& metrics)
{
    QStringList texts;
    for (const char* key : {"accuracy", "reverse_accuracy", "merge_rate"})
        texts << QString::number(metrics.value(key, qQNaN()), 'f', 3);
    return texts;
}

} // namespace

RetrievalResultsTab::RetrievalResultsTab(std::shared_ptr<Workspace> workspace)
    : RunTab(std::move(workspace))
{
    const QStringList names{tr("Accuracy"), tr("Reverse accuracy"), tr("Merges per token")};
    QBoxLayout* metrics = makeRow({}, 36);
    for (int i = 0; i < names.size(); ++i)
        metrics->addLayout(
            makeColumn({makeLabel(names[i], "muted"), m_metrics[i] = makeLabel({}, "metric")}, 0));
    m_metrics[0]->setObjectName("retrievalAccuracy");
    styleTable(m_languages, tr("Metrics by language pair"), "retrievalLanguages");
    styleTable(m_mistakes, tr("Retrieval errors"), "retrievalMistakes");
    for (const auto& [table, headings] :
         {std::pair(m_languages, QStringList{tr("Languages"), tr("Pairs")} + names),
          {m_mistakes, {tr("Sentence"), tr("Reference"), tr("Retrieved")}}}) {
        table->setColumnCount(static_cast<int>(headings.size()));
        table->setHorizontalHeaderLabels(headings);
        table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    }
    setContent(makeColumn({makeFrame(makeRow({metrics, nullptr, m_split}), "card", 10),
                           m_languages,
                           m_mistakesTitle,
                           {m_mistakes, 1}},
                          6));
    connect(m_split, &QComboBox::activated, this, &RetrievalResultsTab::showSplit);
}

void RetrievalResultsTab::refresh()
{
    if (showsNoMetrics(false) || m_split->count() > 0)
        return;
    m_split->offerSplitsOf(m_run);
    showSplit();
}

void RetrievalResultsTab::showSplit()
{
    const std::string split = m_split->split();
    const Json metrics = m_run.result.value(split, Json::object());
    for (int i = 0; i < std::ssize(m_metrics); ++i)
        m_metrics[i]->setText(retrievalMetrics(metrics)[i]);
    const Json languages = metrics.value("languages", Json::object());
    m_languages->setRowCount(0);
    for (const auto& [name, own] : languages.items()) {
        m_languages->insertRow(m_languages->rowCount());
        fillRow(m_languages, m_languages->rowCount() - 1,
                QStringList{fromStd(name), QString("%L1").arg(own.value("pairs", 0))} +
                    retrievalMetrics(own));
    }
    m_languages->setFixedHeight(m_languages->horizontalHeader()->sizeHint().height() + 8 +
                                26 * std::min(m_languages->rowCount(), 5));
    m_background.run(
        [workspace = m_workspace, id = m_run.id, split](const Progress&) {
            return workspace->ask(id, ListRetrievalMistakes{split});
        },
        [this](const std::vector<RetrievalMistake>& mistakes) {
            m_mistakesTitle->setText(mistakes.empty()
                                         ? tr("No retrieval errors.")
                                         : tr("Retrieval errors, most confident first"));
            m_mistakes->setRowCount(static_cast<int>(mistakes.size()));
            for (int row = 0; row < m_mistakes->rowCount(); ++row)
                fillRow(m_mistakes, row,
                        {fromStd(mistakes[row].sentence), fromStd(mistakes[row].expected),
                         fromStd(mistakes[row].found)});
            m_view->showContent();
        });
}

} // namespace lathe
