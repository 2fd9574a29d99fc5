#include "widgets/checkpoints/checks_tab.h"

#include "base/strings.h"

#include <QBoxLayout>
#include <QPushButton>

namespace lathe {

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
    const Verify request{.location = m_artifact->location,
                         .nla = m_artifact->isNla ? m_form->request() : NlaRequest()};
    m_work.run([workspace = m_workspace, request](
                   const Progress& progress) { return workspace->inspect(request, progress); },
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
    if (const auto answer = askForLineage(this))
        m_writing.run(
            [workspace = m_workspace, request, answer](const Progress& progress) {
                workspace->writeSidecar(answer->first, request, answer->second, progress);
                return answer->first.string();
            },
            [this](const std::string& folder) { emit sidecarWritten(folder); });
}

} // namespace lathe
