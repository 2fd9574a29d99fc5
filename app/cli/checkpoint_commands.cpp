#include "base/numbers.h"
#include "base/strings.h"
#include "commands.h"
#include "jobs/scored_rows.h"
#include "runs/checkpoints.h"
#include "terminal.h"

namespace lathe::cli {
namespace {

/// The run whose folder that is.
std::optional<RunSummary> runAt(Workspace& workspace, const Path& folder)
{
    try {
        const RunSummary run = workspace.summary(folder.filename());
        return run.folder == folder ? std::optional(run) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

bool existsAsGiven(Workspace& workspace, const std::string& given)
{
    try {
        if (isMarkedRemote(given))
            workspace.browse(withoutRemoteMark(given), {.count = 0});
        return isMarkedRemote(given) || pathExists(given);
    } catch (const InputError&) {
        return false;
    }
}

int exportRows(Workspace& workspace, const RunSummary& run, const Arguments& arguments)
{
    const std::string file = givenPath(arguments.folder, ".");
    if (run.type() == nullptr || !run.type()->answers(SaveScoredRows::name))
        throw InputError(msg("A %1 run has no scored rows. Score a file with a predict job, or "
                             "name a folder for its model.",
                             run.job));
    if (!arguments.replace && existsAsGiven(workspace, file))
        throw InputError(msg("%1 exists already. Choose another name, or add --replace.", file));
    catchStopSignals(); // so that Ctrl-C leaves no partial file
    const auto rows = static_cast<std::int64_t>(saveRowsToGivenFile(
        workspace, run.id, file, arguments.filter, ProgressLine().asProgress()));
    printAnswer(arguments.json, {{"file", file}, {"rows", rows}},
                "Wrote " + countOf(rows, "row").english() + " to " + file + ".");
    return 0;
}

} // namespace

int pinCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string id = arguments.runIn(*workspace).id;
    workspace->label(id, arguments.undo ? LabelChange{.unpin = arguments.step}
                                        : LabelChange{.pin = arguments.step});
    printAnswer(arguments.json, {{"id", id}, {"pins", workspace->summary(id).labels.pins}},
                stepName(arguments.step.value()) +
                    (arguments.undo ? " is no longer pinned." : " is pinned, and will be kept."));
    return 0;
}

int exportCommand(const Arguments& given)
{
    const auto [workspace, arguments] = given.openForFiles();
    const Path target = givenPath(arguments.folder, ".");
    const std::string location = arguments.locate(*workspace);
    if (const auto run = runAt(*workspace, location);
        run && (TableWriter::writes(target) ||
                (run->type() != nullptr && run->type()->answers(SaveScoredRows::name))))
        return exportRows(*workspace, *run, arguments);
    if (!arguments.filter.empty())
        throw InputError(msg("--where is for scored rows, and this exports a model."));
    const std::vector<HeldCategories> heldValues =
        exportToGivenFolder(*workspace, location, target, ProgressLine().asProgress());
    std::string text = "Wrote " + target.string() + ". Its README.md says how to use it.";
    Json categories = Json::object();
    for (const HeldCategories& held : heldValues) {
        categories[held.column] = held.count;
        text += " Its config.json holds " +
                countOf(static_cast<std::int64_t>(held.count), "value").english() +
                " of the column " + inQuotes(held.column) + ", as the model's categories.";
    }
    printAnswer(arguments.json, {{"folder", target.string()}, {"categories", categories}}, text);
    return 0;
}

int getCommand(const Arguments& arguments)
{
    const Path folder = arguments.localTarget();
    const auto workspace = arguments.open();
    const std::size_t slash = arguments.subject.find('/');
    const RunFolder run(findRun(workspace->list(), arguments.subject.substr(0, slash)).folder);
    const Path inside =
        slash == std::string::npos
            ? run.output().filename()
            : Path(arguments.subject.substr(slash)).relative_path().lexically_normal();
    if (!inside.empty() && *inside.begin() == "..")
        throw InputError(msg("%1 is not inside the run's folder.", inQuotes(inside.string())));
    const Path source = run.path() / inside;
    catchStopSignals(); // so that Ctrl-C leaves no partial file
    std::vector<Path> files;
    try {
        files = downloadInto(*workspace, source, folder, ProgressLine().asProgress());
    } catch (const Cancelled&) {
        throw InputError(msg("The copy was interrupted, and nothing of it was kept."));
    }
    printAnswer(arguments.json, {{"folder", folder}, {"files", files}},
                "Copied " + countOf(std::ssize(files), "file").english() + " into " +
                    folder.string() + ".");
    return 0;
}

} // namespace lathe::cli
