#include "widgets/checkpoints/artifact_view.h"

#include "models/export/model_export.h"
#include "widgets/checkpoints/checks_tab.h"
#include "widgets/checkpoints/sidecar_tab.h"
#include "widgets/checkpoints/tensors_tab.h"
#include "widgets/workspaces/file_picker.h"
#include "workspace/api/given_paths.h"

#include <QBoxLayout>
#include <QPushButton>

namespace lathe {

ArtifactView::ArtifactView(const std::shared_ptr<Workspace>& workspace) : m_workspace(workspace)
{
    auto* checks = new ChecksTab(workspace);
    m_artifactTabs = {new TensorsTab(workspace), checks, new SidecarTab(workspace)};
    m_tabs->setObjectName("artifactTabs");
    for (const QString& title : {tr("Tensors"), tr("Checks"), tr("Sidecar")})
        m_tabs->addTab(m_artifactTabs[m_tabs->count()], title);
    m_tabs->addTab(belowTabs(m_lineage), tr("Lineage"));
    m_title->setObjectName("artifactTitle");
    m_resume->setToolTip(tr("Resume the run from its newest intact checkpoint"));
    m_fork->setToolTip(tr("Start a new run from these weights, with different options"));
    m_export->setToolTip(tr("Export a model folder with a model card and a Python script"));
    m_pin->setToolTip(tr("A pinned checkpoint is never deleted automatically"));
    setLayout(makeColumn({makeRow({{makeColumn({m_title, m_location}, 0), 1},
                                   m_resume,
                                   m_fork,
                                   m_export,
                                   m_download,
                                   m_pin,
                                   m_delete}),
                          m_banner,
                          m_downloads,
                          {m_view, 1}},
                         6));

    m_banner->follow(m_action);
    m_banner->follow(m_exporting);
    connect(&m_opening, &Background::failed, this, [this](const Failure& failure) {
        m_view->showHint(tr("This cannot be opened"), failure.message);
    });
    connect(checks, &ChecksTab::sidecarWritten, this, &ArtifactView::openRequested);
    connect(m_resume, &QPushButton::clicked, this, &ArtifactView::resume);
    connect(m_fork, &QPushButton::clicked, this, &ArtifactView::fork);
    connect(m_export, &QPushButton::clicked, this, &ArtifactView::askToExport);
    connect(m_download, &QPushButton::clicked, this,
            [this] { m_downloads->askAndDownload(m_choice.location, m_choice.title); });
    connect(m_pin, &QPushButton::clicked, this, &ArtifactView::togglePin);
    connect(m_delete, &QPushButton::clicked, this, &ArtifactView::moveToTrash);
}

void ArtifactView::showChoice(const TreeChoice& choice, const std::vector<RunSummary>& runs)
{
    const auto run = std::ranges::find(runs, choice.run, &RunSummary::id);
    const bool isCheckpoint = run != runs.end() && !choice.entry.isOutput;
    m_resume->setVisible(run != runs.end() && run->canResume());
    m_fork->setVisible(run != runs.end());
    m_download->setVisible(run != runs.end() && !m_workspace->host().empty());
    m_pin->setVisible(isCheckpoint);
    m_pin->setText(choice.entry.isPinned ? tr("Unpin") : tr("Pin"));
    m_delete->setVisible(isCheckpoint);
    m_title->setText(choice.title);
    if (std::exchange(m_choice, choice).location == choice.location)
        return;
    m_runNames.clear();
    for (const RunSummary& each : runs)
        m_runNames[each.id] = each.labels.name;
    m_location->setText(
        fromStd(choice.given.empty() ? asUserPath(*m_workspace, choice.location) : choice.given));
    m_export->setEnabled(false);
    m_opening.run(
        [workspace = m_workspace, location = choice.location](const Progress& progress) {
            return std::make_shared<const Artifact>(
                workspace->inspect(OpenArtifact{location}, progress));
        },
        [this](const std::shared_ptr<const Artifact>& artifact) { takeArtifact(artifact); });
}

void ArtifactView::takeArtifact(const std::shared_ptr<const Artifact>& artifact)
{
    m_export->setEnabled(true);
    m_export->setVisible(artifact->canExport);
    for (ArtifactTab* tab : m_artifactTabs)
        tab->setArtifact(artifact);
    if (artifact->weights.empty() && m_tabs->currentIndex() == 0)
        m_tabs->setCurrentIndex(1);
    showLineage(*artifact);
    m_view->showContent();
}

void ArtifactView::showLineage(const Artifact& artifact)
{
    using Kind = LineageEntry::Kind;
    CellRows rows;
    for (const LineageEntry& entry : artifact.lineage) {
        const QString relation = entry.kind == Kind::Base          ? tr("Base model")
                                 : entry.kind == Kind::Data        ? tr("Trained on")
                                 : rows.empty() && !artifact.isNla ? tr("This model")
                                                                   : tr("Initialised from");
        const auto known = entry.step ? m_runNames.find(entry.name) : m_runNames.end();
        const QString name = fromStd(entry.name);
        rows.push_back({{relation, Cell::Tone::Muted},
                        known != m_runNames.end() ? tr("%1 (%2)").arg(fromStd(known->second), name)
                        : entry.step ? tr("%1, a run that is not in this workspace").arg(name)
                                     : name,
                        entry.step ? QString::number(*entry.step) : QString()});
    }
    if (rows.empty())
        rows.push_back({{}, {tr("No sidecar records this model's lineage."), Cell::Tone::Muted}});
    m_lineage->setRows({{}, tr("Run or source"), tr("Step")}, std::move(rows));
}

void ArtifactView::fork()
{
    m_action.append(
        [workspace = m_workspace, choice = m_choice](const Progress&) {
            return workspace->forkJob({choice.run, choice.entry.isOutput
                                                       ? std::nullopt
                                                       : std::optional(choice.entry.step)});
        },
        [this](const Job& job) { emit newRunRequested(job); });
}

void ArtifactView::resume()
{
    if (m_action.isBusy())
        return;
    m_action.append(
        [workspace = m_workspace, id = m_choice.run](const Progress& progress) {
            return workspace->resume(id, {}, progress).id;
        },
        [this](const std::string& id) {
            m_banner->hide();
            emit resumed(id);
        });
}

void ArtifactView::togglePin()
{
    m_action.append(
        [workspace = m_workspace, choice = m_choice](const Progress&) {
            const std::int64_t step = choice.entry.step;
            workspace->label(choice.run, choice.entry.isPinned ? LabelChange{.unpin = step}
                                                               : LabelChange{.pin = step});
        },
        [this] { emit checkpointsChanged(); });
}

void ArtifactView::moveToTrash()
{
    const auto undo = [this, choice = m_choice] {
        m_action.append(
            [workspace = m_workspace, choice](const Progress&) {
                workspace->setTrashed({choice.run, choice.entry.step}, false);
            },
            [this] { emit checkpointsChanged(); });
    };
    m_action.append(
        [workspace = m_workspace, choice = m_choice](const Progress&) {
            workspace->setTrashed({choice.run, choice.entry.step}, true);
        },
        [this, undo, title = m_choice.title] {
            m_banner->say("note", tr("Moved “%1” to the trash.").arg(title), tr("Undo"), undo);
            emit checkpointsChanged();
        });
}

void ArtifactView::askToExport()
{
    const std::string folder =
        askForPath(this, m_workspace,
                   {PathRequest::Kind::NewFolder, tr("Name a new folder for the model"), "model"});
    if (!folder.empty())
        exportTo(folder);
}

void ArtifactView::exportTo(const Path& folder)
{
    m_exporting.append(
        [workspace = m_workspace, location = m_choice.location, folder](const Progress& progress) {
            return exportToGivenFolder(*workspace, location, folder, progress);
        },
        [this, folder](const std::vector<HeldCategories>& held) {
            QString text = tr("Exported to %1. See its README.md for usage.").arg(fromStd(folder));
            QStringList columns;
            for (const HeldCategories& each : held)
                columns << fromStd(each.column);
            if (!columns.isEmpty())
                text +=
                    " " + tr("Its config.json includes the category values of these columns: %1.")
                              .arg(columns.join(", "));
            m_banner->say("note", text, tr("Dismiss"));
        });
}

} // namespace lathe
