#include "widgets/checkpoints/checks_tab.h"

#include "base/strings.h"
#include "nla/nla_source.h"
#include "widgets/common/user_paths.h"
#include "workspace/api/upload_plan.h"

#include <QBoxLayout>
#include <QPushButton>

namespace lathe {
namespace {

/// The request with the form's given paths replaced by locations on the workspace's machine.
NlaRequest locatedNlaRequest(Workspace& workspace, NlaRequest request, const Progress& progress)
{
    const std::string file = withoutSlice(request.promptData);
    request.promptData =
        locateGiven(workspace, file, progress) + request.promptData.substr(file.size());
    request.tokenizer = locateGiven(workspace, request.tokenizer, progress);
    return request;
}

/// Has a server write the sidecar of a folder on this machine, over a copy of the one it has.
void writeSidecarHere(Workspace& workspace, const Path& folder, const NlaRequest& request,
                      const NlaLineage& lineage, const Progress& progress)
{
    const Path file = folder / nlaFileName;
    std::vector<LocalFile> files;
    if (pathExists(file))
        files.push_back({file, nlaFileName});
    UploadedTree tree = uploadContents(workspace, files, progress);
    tree.use = UploadedTree::Use::Private;
    tree.key = randomToken();
    const Path copy = workspace.placeUpload(tree, progress);
    std::string text;
    try {
        workspace.writeSidecar(copy, request, lineage, progress);
        text = workspace.download(copy / nlaFileName, 0, mostPieceBytes, progress).bytes;
    } catch (const InputError&) {
        workspace.discardUpload(copy);
        throw;
    }
    workspace.discardUpload(copy);
    createFolders(folder);
    replaceFile(file, text);
}

} // namespace

ChecksTab::ChecksTab(std::shared_ptr<Workspace> workspace) : ArtifactTab(std::move(workspace))
{
    m_verdict->setObjectName("verdict");
    QPushButton* again = makeButton(tr("Verify again"), "verifyAgain");
    setContent(makeColumn({m_form, m_verdict, {m_table, 1}, makeRow({nullptr, m_write, again})}));
    m_view->showContent();
    m_banner->follow(m_writing);
    connect(m_form, &NlaForm::changed, this, &ChecksTab::load);
    connect(again, &QPushButton::clicked, this, &ChecksTab::load);
    connect(m_write, &QPushButton::clicked, this, &ChecksTab::writeSidecar);
    connect(&m_work, &Background::failed, m_verdict, &QWidget::hide);
}

void ChecksTab::load()
{
    m_form->setVisible(m_artifact->isNla);
    m_write->setVisible(m_artifact->isNla);
    m_banner->hide();
    showChecks({});
    m_verdict->setText(tr("Verifying…"));
    setRole(m_verdict, "muted");
    m_work.run(
        [workspace = m_workspace, location = m_artifact->location,
         given = m_artifact->isNla ? m_form->request() : NlaRequest()](const Progress& progress) {
            const Verify request{.location = location,
                                 .nla = locatedNlaRequest(*workspace, given, progress)};
            return workspace->inspect(request, progress);
        },
        [this](const Checks& checks) {
            m_banner->hide();
            showChecks(checks);
        });
}

void ChecksTab::showChecks(const Checks& checks)
{
    using Tone = Cell::Tone;
    const std::array outcomes{Cell(tr("✓ passed"), Tone::Good), Cell(tr("✗ failed"), Tone::Bad),
                              Cell(tr("! warning"), Tone::Warning),
                              Cell(tr("– skipped"), Tone::Muted)};
    const auto shown = [](const Json& value) {
        return Cell(value.is_null() ? "" : briefValue(value));
    };
    CellRows rows;
    for (const Check& check : checks.all())
        rows.push_back({outcomes.at(static_cast<std::size_t>(check.outcome)),
                        translated(check.title()), shown(check.stored), shown(check.live)});
    m_table->setRows({tr("Result"), tr("Check"), tr("Stored"), tr("Live")}, std::move(rows));

    constexpr qsizetype maxMessages = 6;
    QStringList lines;
    for (const Check::Outcome outcome :
         {Check::Outcome::Failed, Check::Outcome::Warning, Check::Outcome::Skipped}) {
        for (const Message& message : checks.messages(outcome))
            lines << translated(message);
    }
    const bool remarks = !lines.isEmpty();
    if (lines.size() > maxMessages)
        lines = lines.first(maxMessages) << tr("lathe verify prints the other %n.", nullptr,
                                               static_cast<int>(lines.size() - maxMessages));
    lines.prepend(!checks.passed()
                      ? tr("The first check that fails is “%1”.")
                            .arg(translated(std::ranges::find(checks.all(), Check::Outcome::Failed,
                                                              &Check::outcome)
                                                ->title()))
                  : remarks ? tr("No check has failed.")
                            : tr("Every check has passed."));
    m_verdict->setText(lines.join('\n'));
    setRole(m_verdict, !checks.passed() ? "wrong" : remarks ? "doubtful" : "right");
    m_verdict->show();
}

void ChecksTab::writeSidecar()
{
    NlaRequest request = m_form->request();
    request.source = m_artifact->location;
    if (const auto answer = askForLineage(this, m_workspace))
        m_writing.run(
            [workspace = m_workspace, request, answer](const Progress& progress) {
                const auto& [folder, lineage] = *answer;
                const NlaRequest located = locatedNlaRequest(*workspace, request, progress);
                if (workspace->host().empty() || isMarkedRemote(folder.native()))
                    workspace->writeSidecar(locateGiven(*workspace, folder, progress), located,
                                            lineage, progress);
                else
                    writeSidecarHere(*workspace, folder, located, lineage, progress);
                return folder.string();
            },
            [this](const std::string& folder) { emit sidecarWritten(folder); });
}

} // namespace lathe
