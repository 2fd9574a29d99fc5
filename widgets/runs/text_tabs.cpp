#include "widgets/runs/text_tabs.h"

#include "workspace/api/given_paths.h"

namespace lathe {
namespace {

/// The run's job, and below it as comments what its data check found.
QString optionsWithNotes(const RunDetails& details)
{
    QString text = fromStd(details.job.toYaml());
    for (const auto* lines : {&details.warnings, &details.notes}) {
        for (const Message& line : *lines)
            text += "\n# " + translated(line).simplified();
    }
    return text;
}

} // namespace

OptionsTab::OptionsTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    setContent(makeColumn({m_text}));
}

void OptionsTab::clear()
{
    m_text->clear();
    m_shownState.reset();
}

void OptionsTab::showEvent(QShowEvent* event)
{
    m_shownState.reset();
    RunTab::showEvent(event);
}

void OptionsTab::refresh()
{
    if (!m_run.imported && m_shownState == m_run.state)
        return;
    m_background.run(
        [workspace = m_workspace, run = m_run](const Progress&) {
            if (!run.imported)
                return optionsWithNotes(workspace->details(run.id));
            const Json& options = run.facts->options();
            return "# " + fromStd(asUserPath(*workspace, run.imported->source.folder)) + "\n" +
                   (options.empty() ? tr("# The imported log has no hyperparameters.")
                                    : fromStd(dumpYaml(options)));
        },
        [this, state = m_run.state](const QString& yaml) {
            m_shownState = state;
            if (yaml != m_text->toPlainText())
                m_text->setPlainText(yaml);
            m_view->showContent();
        });
}

LogTab::LogTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_text->setMaximumBlockCount(50'000);
    m_text->setPlaceholderText(tr("Nothing has been logged yet."));
    setContent(makeColumn({m_text}));
}

void LogTab::clear()
{
    m_text->clear();
    m_offset = 0;
}

void LogTab::refresh()
{
    m_background.run([workspace = m_workspace, id = m_run.id,
                      offset = m_offset](const Progress&) { return workspace->log(id, offset); },
                     [this](const LogPiece& piece) {
                         m_offset = piece.end;
                         if (!piece.text.empty())
                             m_text->appendPlainText(fromStd(piece.text).chopped(1));
                         m_view->showContent();
                         if (piece.hasMore)
                             refresh();
                     });
}

} // namespace lathe
