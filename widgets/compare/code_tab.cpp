#include "widgets/compare/code_tab.h"

#include <QHeaderView>

namespace lathe {

CodeTab::CodeTab()
{
    m_view =
        new ContentOrHint(makeFrame(makeColumn({m_changes, m_remark, m_heading, {m_diff, 1}})));
    setLayout(makeColumn({m_view}));
    connect(&m_comparing, &Background::failed, this, [this](const Failure& failure) {
        m_view->showHint(tr("This cannot be shown"), failure.message);
    });
}

void CodeTab::showRuns(const std::vector<PlacedRun>& runs)
{
    const auto keyOf = [](const PlacedRun& placed) {
        const RunSummary& run = placed.run;
        return std::tuple(placed.workspace.get(), run.id, run.labels.name, run.state,
                          run.progress.step > 0);
    };
    if (std::ranges::equal(std::exchange(m_runs, runs), runs, {}, keyOf, keyOf))
        return;
    m_comparing.cancel();
    if (runs.size() != 2)
        return m_view->showHint(tr("Select two runs"),
                                tr("Their code, commands and packages are compared here."));
    m_view->showHint({}, {});
    m_comparing.run(
        [runs](const Progress& progress) { return compareCode(runs[0], runs[1], progress); },
        [this](const CodeComparison& comparison) { showComparison(comparison); });
}

void CodeTab::showComparison(const CodeComparison& comparison)
{
    constexpr int mostRowsShown = 5;
    const std::array names{fromStd(m_runs.at(0).run.labels.name),
                           fromStd(m_runs.at(1).run.labels.name)};
    CellRows rows;
    for (const auto& [name, values] : comparison.changes)
        rows.push_back({{name, Cell::Tone::Muted}, values[0], values[1]});
    const int shown = std::min(static_cast<int>(rows.size()), mostRowsShown);
    m_changes->setRows({{}, names[0], names[1]}, std::move(rows));
    m_changes->setFixedHeight(m_changes->horizontalHeader()->sizeHint().height() + 4 +
                              shown * m_changes->verticalHeader()->defaultSectionSize());
    m_changes->setVisible(shown > 0);
    m_remark->say("note", translated(comparison.remark));
    m_heading->setText(tr("From %1 (−) to %2 (+)").arg(names[0], names[1]));
    m_diff->setPlainText(fromStd(comparison.diff.value_or("")));
    m_diff->setPlaceholderText(comparison.diff ? tr("The two runs have the same code.")
                                               : QString());
    m_view->showContent();
}

} // namespace lathe
