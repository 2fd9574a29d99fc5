#include "widgets/jobs/match/match_results_tab.h"

#include "widgets/common/theme.h"

namespace lathe {

MatchResultsTab::MatchResultsTab(std::shared_ptr<Workspace> workspace)
    : RunTab(std::move(workspace))
{
    QBoxLayout* counts = makeRow({}, 12);
    for (std::size_t place = 0; place < m_counts.size(); ++place) {
        m_counts[place].value->setObjectName(QString("count%1").arg(place));
        counts->addLayout(makeColumn({m_counts[place].title, m_counts[place].value}, 0));
    }
    m_notes->setObjectName("matchNotes");
    QFrame* card = makeFrame(
        makeColumn({counts, m_notes, nullptr, makeRow({m_save, m_showTable, nullptr})}, 4), "card",
        12);
    m_histogram->setObjectName("scoreHistogram");
    m_histogram->setFixedHeight(150);
    card->setFixedHeight(150);
    auto* views = new QStackedWidget;
    views->addWidget(m_browser);
    views->addWidget(m_rows);
    setContent(makeColumn({makeRow({{card, 3}, {m_histogram, 2}}), {views, 1}}));

    m_showTable->setCheckable(true);
    connect(m_showTable, &QPushButton::toggled, this, [this, views](bool table) {
        views->setCurrentIndex(table ? 1 : 0);
        m_save->setVisible(!table); // the table has its own
    });
    connect(m_save, &QPushButton::clicked, this, [this] {
        m_showTable->setChecked(true);
        m_rows->askToSave();
    });
}

void MatchResultsTab::clear()
{
    m_isLoaded = false;
    m_browser->clear();
    m_rows->showRun({});
    m_showTable->setChecked(false);
}

void MatchResultsTab::refresh()
{
    if (m_run.state != RunState::Finished)
        showsNoMetrics(false);
    if (m_run.state != RunState::Finished || m_isLoaded)
        return;
    m_background.run(
        [workspace = m_workspace, id = m_run.id](const Progress& progress) {
            return workspace->ask(id, ReadMatchAbout{}, progress);
        },
        [this](const MatchAbout& about) {
            m_isLoaded = true;
            showCounts(about);
            showHistogram(about);
            m_rows->showRun(m_run.id);
            m_browser->showRun(m_run.id, about.isOneTable());
            m_view->showContent();
        });
}

void MatchResultsTab::showCounts(const MatchAbout& about)
{
    const auto count = [](std::int64_t number) { return QString("%L1").arg(number); };
    const auto metric = [&](const char* name) {
        const Json::json_pointer pointer(std::string("/test/") + name);
        return m_run.result.contains(pointer) && m_run.result[pointer].is_number()
                   ? QString::number(m_run.result[pointer].get<double>(), 'f', 3)
                   : QString();
    };
    const std::array<std::pair<QString, QString>, 4> shown{
        {{tr("Records"), count(about.leftRecords + about.rightRecords)},
         {tr("Candidates"), count(about.candidates)},
         about.isOneTable() ? std::pair(tr("Clusters"), count(about.clusters))
                            : std::pair(tr("Matches"), count(about.matches)),
         {tr("F1"), metric("f1")}}};
    for (std::size_t place = 0; place < shown.size(); ++place) {
        m_counts[place].title->setText(shown[place].second.isEmpty() ? QString()
                                                                     : shown[place].first);
        m_counts[place].value->setText(shown[place].second);
    }
    m_counts[0].value->setToolTip(tr("%L1 are distinct").arg(about.distinctRecords));
    m_counts[1].value->setToolTip(
        tr("The cross-encoder scored %L1 of them").arg(about.encoderPairs));
    m_counts[2].value->setToolTip(tr("%L1 matching pairs").arg(about.matches));
    m_counts[3].value->setToolTip(
        tr("Precision %1, recall %2; the candidates hold %3 of the true pairs")
            .arg(metric("precision"), metric("recall"), metric("candidate_recall")));
    m_notes->setText(tr("Threshold %1.").arg(about.threshold) + " " +
                     translated(sentences(about.notes)));
    m_notes->setToolTip(plainTooltip(m_notes->text()));
}

void MatchResultsTab::showHistogram(const MatchAbout& about)
{
    Curve bars{tr("candidates"), theme().seriesColour(m_run.labels.colour)};
    for (std::size_t bin = 0; bin < about.histogram.size(); ++bin) {
        bars.x.push_back((static_cast<double>(bin) + 0.5) /
                         static_cast<double>(about.histogram.size()));
        bars.y.push_back(static_cast<double>(about.histogram[bin]));
    }
    m_histogram->setData({.xName = tr("score"),
                          .curves = {bars},
                          .marks = {{about.threshold, PlotMark::Kind::Threshold}},
                          .logarithmic = true,
                          .bars = true});
}

} // namespace lathe
