#include "widgets/runs/record_tabs.h"

#include "widgets/common/theme.h"
#include "workspace/api/code_comparison.h"

namespace lathe {
namespace {

constexpr std::uint64_t mostLoadPoints = 1000;
constexpr int millisecondsBetweenLoadLooks = 2000;

} // namespace

MediaTab::MediaTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    setContent(makeColumn({m_media}));
}

void MediaTab::refresh()
{
    m_media->showRuns({{m_workspace, m_run}});
    m_view->showContent();
}

SystemTab::SystemTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_grid->setSpacing(8);
    setContent(makeColumn({makeScrollArea(makeFrame(m_grid))}));
}

void SystemTab::clear()
{
    for (const auto& [metric, plot] : std::exchange(m_plots, {})) {
        plot->hide();
        plot->deleteLater();
    }
    m_nextLook = {};
}

void SystemTab::refresh()
{
    if (!m_nextLook.hasExpired())
        return;
    m_nextLook.setRemainingTime(millisecondsBetweenLoadLooks);
    m_background.run(
        [workspace = m_workspace, folder = m_run.folder](const Progress& progress) {
            return workspace->inspect(ReadSystemLoad{folder, mostLoadPoints}, progress);
        },
        [this](const ReadSystemLoad::Answer& curves) { showLoad(curves); });
}

QString SystemTab::titleOf(const std::string& metric)
{
    const QStringList parts = fromStd(metric).split('/');
    const bool isMemory = parts.back() == "memory";
    if (parts.size() < 3)
        return isMemory ? tr("Memory, MB") : tr("CPU, % of one core");
    return (isMemory ? tr("GPU %1 memory, MB") : tr("GPU %1 utilization, %")).arg(parts[1].mid(3));
}

void SystemTab::showLoad(const ReadSystemLoad::Answer& curves)
{
    if (curves.empty())
        return m_view->showHint(
            tr("No load recorded"),
            tr("The use of the CPU, memory and GPUs appears here once the run works."));
    int gpuPlots = 0;
    for (const auto& [metric, curve] : curves) {
        WireReader::require(curve.seconds.size() == curve.values.size());
        const int row = metric.starts_with("system/gpu") ? 1 + gpuPlots++ / 2 : 0;
        Plot*& plot = m_plots[metric];
        if (plot == nullptr) {
            plot = new Plot(titleOf(metric));
            plot->setObjectName(fromStd(metric));
            plot->setMinimumHeight(236);
            m_grid->addWidget(plot, row, metric.ends_with("memory") ? 1 : 0);
        }
        plot->setData(
            {.xName = tr("seconds"),
             .curves = {{fromStd(m_run.labels.name), theme().seriesColour(m_run.labels.colour),
                         curve.seconds, curve.values}},
             .integerX = true});
    }
    m_view->showContent();
}

ProvenanceTab::ProvenanceTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_facts->setObjectName("provenance");
    QLineEdit* filter = makeFilter(tr("Packages"), "packageFilter");
    connect(filter, &QLineEdit::textChanged, m_packages, &ValueTable::setFilter);
    setContent(
        makeColumn({m_facts, {makeRow({{m_diff, 3}, {makeColumn({filter, m_packages}), 2}}), 1}}));
}

void ProvenanceTab::clear()
{
    m_shown = {};
    m_completeIn.reset();
}

void ProvenanceTab::refresh()
{
    if (m_completeIn == m_run.state)
        return;
    m_background.run(
        [workspace = m_workspace, folder = m_run.folder](const Progress& progress) {
            return workspace->inspect(ReadProvenance{folder}, progress);
        },
        [this, state = m_run.state](const Json& provenance) {
            // The packages are recorded a moment after the run has started.
            if (state != RunState::Running || !provenance.value("command", Json()).is_null())
                m_completeIn = state;
            if (std::exchange(m_shown, provenance) != provenance)
                showProvenance(provenance);
            m_view->showContent();
        });
}

void ProvenanceTab::showProvenance(const Json& provenance)
{
    const std::map<std::string, QString> titles{{"commit", tr("Commit: %1")},
                                                {"python", tr("Python: %1")},
                                                {"command", tr("Command: %1")},
                                                {"devices", tr("Devices: %1")}};
    QStringList lines;
    for (const auto& [name, text] : provenanceLines(provenance))
        lines << titles.at(name).arg(fromStd(text).left(600));
    m_facts->setText(lines.join('\n'));
    const Json git = provenance.value("git", Json());
    const Json diff = git.is_object() ? git.value("diff", Json()) : Json("");
    m_diff->setPlainText(diff.is_string() ? fromStd(diff) : QString());
    m_diff->setPlaceholderText(!git.is_object() ? tr("No Git commit was recorded. Compare still "
                                                     "shows how the code of two runs differs.")
                               : diff.is_null()
                                   ? tr("Only the run's owner can read its uncommitted changes.")
                                   : tr("No uncommitted changes were recorded."));
    CellRows rows;
    const Json packages = provenance.value("packages", Json());
    for (const auto& [name, version] : packages.items())
        rows.push_back({name, version.is_string() ? version.get<std::string>() : ""});
    m_packages->setRows({tr("Package"), tr("Version")}, std::move(rows));
}

} // namespace lathe
