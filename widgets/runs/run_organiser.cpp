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

/// The change that gives a run these labels again, after `change`.
LabelChange reverseOf(const LabelChange& change, const RunLabels& before)
{
    LabelChange reverse{change.name ? std::optional(before.name) : std::nullopt,
                        change.note ? std::optional(before.note) : std::nullopt,
                        change.archived ? std::optional(before.archived) : std::nullopt};
    const auto had = [&](const std::string& tag) {
        return std::ranges::count(before.tags, tag) > 0;
    };
    std::ranges::copy_if(change.removedTags, std::back_inserter(reverse.addedTags), had);
    std::ranges::remove_copy_if(change.addedTags, std::back_inserter(reverse.removedTags), had);
    return reverse;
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

void RunOrganiser::apply(const Changes& changes, const std::function<void()>& then)
{
    m_work.append(
        [workspace = m_workspace, changes](const Progress&) {
            for (const auto& [id, change] : changes)
                workspace->label(id, change);
        },
        [this, then] {
            m_feed->reload();
            then();
        });
}

void RunOrganiser::label(const std::vector<RunSummary>& runs, const LabelChange& change,
                         const QString& notice)
{
    Changes changes;
    Reversal reversal{notice};
    for (const RunSummary& run : runs) {
        changes.emplace_back(run.id, change);
        reversal.changes.emplace_back(run.id, reverseOf(change, run.labels));
    }
    if (!runs.empty())
        apply(changes, [this, reversal] {
            m_undoStack.push_back(reversal);
            offerUndo();
        });
}

void RunOrganiser::editLabels(const std::vector<RunSummary>& runs)
{
    if (const auto change = runs.empty() ? std::nullopt : RunDialogs::askForLabels(this, runs))
        label(runs, *change, {});
}

void RunOrganiser::archive(const std::vector<RunSummary>& selected)
{
    std::vector<RunSummary> runs = selected;
    std::erase_if(runs, [](const RunSummary& run) { return run.labels.archived; });
    if (runs.empty())
        return label(selected, {.archived = false}, {});
    label(runs, {.archived = true},
          tr("Archived %1. Filter by archived:yes to see archived runs.").arg(nameOfRuns(runs)));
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
            m_undoStack.push_back(
                {tr("Moved %1 to the trash.").arg(nameOfRuns(runs)), {}, idsOf(runs)});
            offerUndo();
            m_feed->reload();
        });
}

void RunOrganiser::offerUndo()
{
    say("note", m_undoStack.empty() ? QString() : m_undoStack.back().notice, tr("Undo"),
        [this] { undo(); });
}

void RunOrganiser::undo()
{
    // It waits for its turn, since the action that it takes back may still be on its way.
    m_work.append([](const Progress&) {},
                  [this] {
                      if (m_undoStack.empty())
                          return;
                      const Reversal last = m_undoStack.back();
                      m_undoStack.pop_back();
                      if (last.trashed.empty())
                          apply(last.changes, [this] { offerUndo(); });
                      else
                          restore(last.trashed);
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
                          std::erase_if(m_undoStack,
                                        [](const Reversal& each) { return !each.trashed.empty(); });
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
