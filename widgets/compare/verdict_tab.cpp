#include "widgets/compare/verdict_tab.h"

#include "base/strings.h"

#include <QBoxLayout>
#include <QPushButton>

namespace lathe {
namespace {

constexpr std::int64_t maxRowsPerKind = 5000;

} // namespace

VerdictTab::VerdictTab()
{
    m_words->setObjectName("verdictWords");
    m_evidence->setObjectName("verdictEvidence");
    m_captions[1]->setObjectName("secondCaption");
    QPushButton* swap = makeButton(tr("Swap"), "swapRuns");
    swap->setToolTip(tr("Swap the baseline and the candidate"));
    m_card =
        makeFrame(makeRow({{makeColumn({m_words, m_evidence, m_notes}, 4), 1}, swap}), "card", 10);
    m_tokens = makeFrame(makeRow(
        {makeColumn({m_captions[0], m_chips[0]}, 2), makeColumn({m_captions[1], m_chips[1]}, 2)}));
    m_tokens->setFixedHeight(210);
    QBoxLayout* content = makeColumn({m_card, {m_rows, 1}, m_tokens});
    content->addStretch();
    m_view = new ContentOrHint(makeFrame(content));
    setLayout(makeColumn({m_banner, {m_view, 1}}));
    m_banner->follow(m_comparing);
    m_banner->follow(m_tokenizing);
    connect(swap, &QPushButton::clicked, this, &VerdictTab::swapRequested);
    connect(m_rows, &ValueTable::rowSelected, this, &VerdictTab::loadTokens);
}

void VerdictTab::showRuns(const std::vector<PlacedRun>& runs)
{
    const auto alike = [](const PlacedRun& one, const PlacedRun& other) {
        return one.workspace == other.workspace && one.run.id == other.run.id &&
               one.run.state == other.run.state && one.run.labels.name == other.run.labels.name;
    };
    if (std::ranges::equal(runs, m_runs, alike))
        return;
    m_runs = runs;
    m_comparing.cancel();
    m_tokenizing.cancel();
    m_banner->hide();
    std::vector<RunSummary> summaries(runs.size());
    std::ranges::transform(runs, summaries.begin(), &PlacedRun::run);
    if (!allowsVerdict(summaries))
        return m_view->showHint(tr("A verdict needs two runs"),
                                tr("Select two finished runs that were evaluated on the same rows, "
                                   "or two groups of runs that differ only in their seed."));
    m_view->showHint({}, tr("Loading predictions…"));
    m_comparing.run(
        [runs](const Progress& progress) {
            return compareAnywhere(runs, 0, maxRowsPerKind, progress);
        },
        [this](const RunVerdict& verdict) {
            m_verdict = verdict;
            m_banner->hide();
            showVerdict();
        });
}

void VerdictTab::showVerdict()
{
    m_view->showContent();
    m_words->setText(translated(m_verdict.words));
    const std::optional<PairedTest::Verdict> outcome = m_verdict.outcome();
    setRole(m_words, outcome ? "verdict" : "");
    m_evidence->setText(translated(m_verdict.evidence()));
    QString notes = translated(sentences(m_verdict.notes));
    if (m_verdict.test && std::max(m_verdict.test->fixed, m_verdict.test->broken) > maxRowsPerKind)
        notes +=
            " " +
            tr("At most %L1 fixed and %L1 broken rows are listed. lathe compare --json prints all.")
                .arg(maxRowsPerKind);
    m_notes->setText(notes);
    m_evidence->setVisible(outcome.has_value());
    m_notes->setVisible(outcome.has_value());
    setRole(m_card,
            !outcome ? "warning"
                     : std::array{"right", "wrong", "note"}.at(static_cast<std::size_t>(*outcome)));
    m_rows->setVisible(m_runs.size() == 2);

    CellRows rows;
    for (const ChangedRow& row : m_verdict.changed) {
        const auto said = [&](std::size_t run) {
            return Cell(QString("%1  %2")
                            .arg(fromStd(row.predictions.at(run)))
                            .arg(row.scores.at(run), 0, 'f', 2),
                        row.scores.at(run));
        };
        rows.push_back({{QString::number(row.row), static_cast<double>(row.row)},
                        row.isFixed ? Cell(tr("fixed"), Cell::Tone::Good)
                                    : Cell(tr("broken"), Cell::Tone::Bad),
                        row.label,
                        said(0),
                        said(1),
                        joined(row.texts[1], "   ⟷   ")});
    }
    m_rows->setRows({tr("Row"), tr("Change"), tr("Label"), tr("First"), tr("Second"), tr("Text")},
                    std::move(rows));
    m_rows->clearSelection();
    m_tokens->hide();
    m_rows->selectRow(0);
}

void VerdictTab::loadTokens()
{
    const auto row = m_rows->selectedRow();
    if (!row || *row >= m_verdict.changed.size() || m_runs.size() != 2 ||
        m_runs[0].run.type() == nullptr || !m_runs[0].run.type()->answers(TokenizeRow::name))
        return;
    const auto& texts = m_verdict.changed[*row].texts;
    if (texts[0].empty() || texts[1].empty())
        return;
    m_tokenizing.run(
        [runs = m_runs, texts](const Progress& progress) {
            const auto tokensOf = [&](std::size_t i) {
                return runs[i].workspace->ask(runs[i].run.id, TokenizeRow{texts.at(i)}, progress);
            };
            return std::array{tokensOf(0), tokensOf(1)};
        },
        [this](const std::array<std::array<TokenizedRecord, 2>, 2>& both) {
            for (const std::size_t run : {0, 1})
                showTokens(run, both.at(run));
            m_tokens->show();
        });
}

void VerdictTab::showTokens(std::size_t run, const std::array<TokenizedRecord, 2>& records)
{
    std::vector<Chip> chips;
    std::vector<bool> read;
    for (const TokenizedRecord& record : records) {
        for (std::size_t i = 0; i < record.tokens.size(); ++i) {
            const auto& [id, text] = record.tokens[i];
            chips.push_back(
                {visibleText(text), record.isRead[i] ? QString::number(id) : tr("cut")});
            read.push_back(record.isRead[i]);
        }
        if (&record == records.data()) {
            chips.push_back({"↵", {}, tr("The second record follows")});
            read.push_back(false);
        }
    }
    const std::size_t all = records[0].tokens.size() + records[1].tokens.size();
    const std::size_t cut = all - records[0].kept - records[1].kept;
    const QString name = fromStd(m_runs.at(run).run.labels.name);
    m_captions.at(run)->setText(
        cut == 0 ? tr("All %1 tokens kept: %2").arg(all).arg(name)
                 : tr("%1 of %2 tokens truncated: %3").arg(cut).arg(all).arg(name));
    m_chips.at(run)->showChips(std::move(chips), cut == 0 ? std::vector<bool>() : read);
}

} // namespace lathe
