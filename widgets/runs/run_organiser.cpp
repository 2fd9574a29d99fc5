#include "widgets/runs/run_organiser.h"

#include "base/strings.h"
#include "compare/run_fields.h"
#include "widgets/runs/run_dialogs.h"
#include "workspace/api/given_paths.h"

namespace lathe {
namespace {

QString nameOfRuns(const std::vector<RunSummary>& runs)
{
    return runs.size() == 1 ? "“" + fromStd(runs[0].labels.name) + "”"
                            : RunOrganiser::tr("%n runs", nullptr, static_cast<int>(runs.size()));
}

} // namespace

RunOrganiser::RunOrganiser(std::shared_ptr<Workspace> workspace, RunFeed* feed)
    : Banner("runsBanner"), m_workspace(std::move(workspace)), m_feed(feed)
{
    follow(m_work);
    follow(m_importing);
    follow(m_exporting);
    connect(feed, &RunFeed::failed, this,
            [this](const Failure& failure) { say("error", failure.message, tr("Dismiss")); });
}

void RunOrganiser::label(const Ids& ids, const LabelChange& change,
                         const std::function<void()>& then)
{
    m_work.append(
        [workspace = m_workspace, ids, change](const Progress&) {
            for (const std::string& id : ids)
                workspace->label(id, change);
        },
        [this, then] {
            m_feed->reload();
            then();
        });
}

void RunOrganiser::editLabels(const std::vector<RunSummary>& runs)
{
    if (const auto change = runs.empty() ? std::nullopt : RunDialogs::askForLabels(this, runs))
        label(idsOf(runs), *change, [] {});
}

void RunOrganiser::archive(const std::vector<RunSummary>& selected)
{
    std::vector<RunSummary> runs = selected;
    std::erase_if(runs, [](const RunSummary& run) { return run.labels.archived; });
    if (runs.empty())
        return label(idsOf(selected), {.archived = false}, [] {});
    label(idsOf(runs), {.archived = true}, [this, runs] {
        say("note",
            tr("Archived %1. Filter by archived:yes to see archived runs.").arg(nameOfRuns(runs)),
            tr("Undo"), [this, ids = idsOf(runs)] { label(ids, {.archived = false}, [] {}); });
    });
}

void RunOrganiser::moveToTrash(const std::vector<RunSummary>& runs)
{
    // The table lists a run until the trash has it, so a second key press may mean the same runs.
    if (runs.empty() ||
        (std::exchange(m_lastToTrash, idsOf(runs)) == m_lastToTrash && m_work.isBusy()))
        return;
    m_work.append(
        [workspace = m_workspace, ids = idsOf(runs)](const Progress&) {
            // Trash all or none. Ask the workspace for each state, since the table may be out of
            // date.
            for (const std::string& id : ids) {
                if (const RunSummary run = workspace->summary(id); isActive(run.state))
                    throw InputError(verbatim(tr("%1 is still running or queued. Stop it first.")
                                                  .arg(nameOfRuns({run}))
                                                  .toStdString()));
            }
            for (const std::string& id : ids)
                workspace->setTrashed({id}, true);
        },
        [this, runs] {
            m_trashed.emplace_back(idsOf(runs), nameOfRuns(runs));
            offerUndo();
            m_feed->reload();
        });
}

void RunOrganiser::offerUndo()
{
    if (!m_trashed.empty())
        say("note", tr("Moved %1 to the trash.").arg(m_trashed.back().second), tr("Undo"), [this] {
            restore(m_trashed.back().first);
            m_trashed.pop_back();
        });
}

void RunOrganiser::restore(const Ids& ids)
{
    m_work.append(
        [workspace = m_workspace, ids](const Progress&) {
            for (const std::string& id : ids)
                workspace->setTrashed({id}, false);
        },
        [this, ids] {
            emit runWanted(ids.front());
            offerUndo();
        });
}

void RunOrganiser::askToRestore()
{
    m_work.append([workspace = m_workspace](const Progress&) { return workspace->trashedRuns(); },
                  [this](const std::vector<RunSummary>& runs) {
                      if (runs.empty())
                          return say("note", tr("The trash is empty."), tr("Dismiss"));
                      QStringList titles;
                      for (const RunSummary& run : runs)
                          titles << fromStd(run.labels.name + "  ·  " + run.id);
                      Ids ids;
                      for (const QString& title :
                           RunDialogs::askForChoices(this, tr("Restore from trash"), titles, {})
                               .value_or(QStringList()))
                          ids.push_back(runs[titles.indexOf(title)].id);
                      if (!ids.empty()) {
                          m_trashed.clear();
                          restore(ids);
                      }
                  });
}

void RunOrganiser::import(const std::vector<Path>& folders)
{
    struct Imported {
        Ids ids;
        bool isCopy = false;
    };
    m_importing.append(
        [workspace = m_workspace, folders](const Progress& progress) {
            Imported imported;
            for (const Path& folder : folders) {
                std::ranges::move(importGivenFolder(*workspace, folder, progress),
                                  std::back_inserter(imported.ids));
                imported.isCopy = imported.isCopy || needsUpload(*workspace, folder);
            }
            return imported;
        },
        [this, names = joined({folders.begin(), folders.end()}, ", ")](const Imported& imported) {
            say("note",
                (imported.isCopy ? tr("Runs found in %1: %2. Their logs were uploaded; import them "
                                      "again to bring them up to date.")
                                 : tr("Runs found in %1: %2. They update as their logs grow."))
                    .arg(fromStd(names), QString::number(imported.ids.size())),
                tr("Dismiss"));
            emit runWanted(imported.ids.at(0));
        });
}

void RunOrganiser::exportTable(const std::vector<RunSummary>& runs,
                               const std::vector<std::string>& fields, const Path& file)
{
    m_exporting.append(
        [workspace = m_workspace, runs, fields, file](const Progress&) {
            std::vector<RunSummary> full = runs;
            if (std::ranges::any_of(runs, &RunSummary::isBrief)) {
                const std::vector<RunSummary> all = workspace->list();
                for (RunSummary& run : full)
                    run = run.isBrief ? findRun(all, run.id) : run;
            }
            replaceFile(file, fieldsAsCsv(full, fields));
        },
        [this, file] { say("note", tr("Saved %1.").arg(fromStd(file)), tr("Dismiss")); });
}

} // namespace lathe
