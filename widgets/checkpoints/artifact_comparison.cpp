#include "widgets/checkpoints/artifact_comparison.h"

#include <QBoxLayout>

#include <cmath>

namespace lathe {

ArtifactComparison::ArtifactComparison(std::shared_ptr<Workspace> workspace)
    : m_workspace(std::move(workspace))
{
    m_summary->setObjectName("comparisonSummary");
    m_tabs->setObjectName("comparisonTabs");
    m_changes->setTextElideMode(Qt::ElideLeft);
    m_differences->setWordWrap(true);
    m_tabs->addTab(belowTabs(m_changes), tr("Tensors"));
    m_tabs->addTab(belowTabs(m_differences), tr("Sidecars"));
    setLayout(makeColumn({makeColumn({m_title, m_summary}, 0), m_banner, {m_tabs, 1}}, 6));
    m_banner->follow(m_work);
}

void ArtifactComparison::compare(const Side& first, const Side& second)
{
    m_title->setText(tr("%1  →  %2").arg(first.title, second.title));
    m_summary->clear();
    m_banner->hide();
    m_changes->setRows({}, {});
    m_differences->setRows({}, {});
    m_work.run(
        [workspace = m_workspace, first, second](const Progress& progress) {
            return std::array{workspace->inspect(OpenArtifact{first.location}, progress),
                              workspace->inspect(OpenArtifact{second.location}, progress)};
        },
        [this,
         titles = QStringList{first.title, second.title}](const std::array<Artifact, 2>& both) {
            showSidecars(both[0], both[1], titles);
            const bool tensors = !both[0].weights.empty() && !both[1].weights.empty();
            m_tabs->setTabEnabled(0, tensors);
            if (tensors)
                m_work.run(
                    [workspace = m_workspace, from = both[0].weights,
                     to = both[1].weights](const Progress& progress) {
                        return workspace->inspect(CompareTensors{from, to}, progress);
                    },
                    [this](const std::vector<TensorChange>& changes) { showChanges(changes); });
        });
}

void ArtifactComparison::showSidecars(const Artifact& first, const Artifact& second,
                                      const QStringList& titles)
{
    const auto shown = [](const std::optional<Json>& value) {
        return !value ? Cell(tr("missing"), Cell::Tone::Muted)
                      : Cell(value->is_string() ? value->get<std::string>() : briefValue(*value));
    };
    CellRows rows;
    for (const ValueDifference& difference : sidecarDifferences(first, second))
        rows.push_back({difference.key, shown(difference.first), shown(difference.second)});
    m_summary->setText(tr("Values that differ in the sidecars: %1").arg(rows.size()));
    m_differences->setRows(QStringList{tr("Key")} + titles, std::move(rows));
    m_banner->say("error", translated(first.sidecarProblem.empty() ? second.sidecarProblem
                                                                   : first.sidecarProblem));
}

void ArtifactComparison::showChanges(const std::vector<TensorChange>& changes)
{
    using Kind = TensorChange::Kind;
    const QStringList kinds{tr("unchanged"), tr("changed"), tr("reshaped"), tr("added"),
                            tr("removed")};
    const auto percent = [](double share) {
        return Cell(std::isfinite(share) ? Cell::of(100 * share).text + " %"
                    : std::isinf(share)  ? tr("from 0")
                                         : "nan",
                    share);
    };
    CellRows rows;
    for (const TensorChange& change : changes) {
        const Cell::Tone tone = change.kind == Kind::Same     ? Cell::Tone::Muted
                                : std::isnan(change.distance) ? Cell::Tone::Bad
                                : change.kind == Kind::Moved  ? Cell::Tone::Plain
                                                              : Cell::Tone::Warning;
        rows.push_back({{change.name, tone}, {kinds.at(static_cast<int>(change.kind)), tone}});
        if (change.kind == Kind::Moved)
            rows.back().insert(rows.back().end(),
                               {percent(change.relative), Cell::of(change.distance),
                                Cell::of(change.largest),
                                percent(static_cast<double>(change.changed) /
                                        static_cast<double>(change.values))});
    }
    m_changes->setRows({tr("Tensor"), tr("Change"), tr("Relative change"), tr("L2 distance"),
                        tr("Max abs diff"), tr("Values changed")},
                       std::move(rows));
    m_summary->setText(
        tr("Tensors that differ: %1 of %2")
            .arg(std::ssize(changes) - std::ranges::count(changes, Kind::Same, &TensorChange::kind))
            .arg(changes.size()) +
        "  ·  " + m_summary->text());
    m_banner->hideProgress();
}

} // namespace lathe
