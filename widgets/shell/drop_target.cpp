#include "widgets/shell/drop_target.h"
#include "logs/event_format.h"
#include "nla/nla_source.h"
#include "widgets/common/user_paths.h"

namespace lathe {
namespace {

/// Picks the page for a dropped path. The visible page has priority, since three pages can open a
/// model folder.
DropTarget dropTargetOf(const Path& path, const PathFacts& facts, DropTarget::Page shown)
{
    using Page = DropTarget::Page;
    const std::string name = path.filename();
    if (isRemoteSource(path) || (shown == Page::Checkpoints && facts.isArtifact))
        return {Page::Checkpoints};
    if (!facts.isFolder) {
        if (facts.holdsTensors || name.ends_with("_meta.yaml"))
            return {Page::Checkpoints};
        if (isEventFileName(name) || name == "trainer_state.json" ||
            (name == "metrics.csv" && shown == Page::Runs))
            return {Page::Runs};
        if (facts.holdsTokenizer || (shown == Page::Tokenizers && !isJobFile(path)))
            return {Page::Tokenizers, !facts.holdsTokenizer};
        return {Page::NewRun};
    }
    if (facts.kind == FolderKind::TokenData ||
        (facts.holdsTokenizer && shown == Page::Tokenizers) ||
        (facts.kind == FolderKind::Tokenizer && shown != Page::NewRun))
        return {Page::Tokenizers};
    if (facts.kind != FolderKind::Other || (facts.isArtifact && shown == Page::NewRun) ||
        facts.holdsTables)
        return {Page::NewRun};
    // A Hugging Face Trainer's output folder also holds a model, but is imported as a run.
    return {facts.isArtifact && !facts.holdsTrainerLog ? Page::Checkpoints : Page::Runs};
}

} // namespace

DropPlan DropPlan::of(Workspace& workspace, const std::vector<Path>& paths, DropTarget::Page shown,
                      const Progress& progress)
{
    using Page = DropTarget::Page;
    std::map<Path, PathFacts> facts;
    for (const Path& path : paths)
        facts[path] = identifyGivenPath(workspace, path, progress);
    const auto targetOn = [&](const Path& path, Page page) {
        return dropTargetOf(path, facts.at(path), page);
    };
    DropPlan plan{targetOn(paths.at(0), shown)};
    // A model dropped together with data is for a new run.
    if (targetOn(paths[0], Page::NewRun).page == Page::NewRun &&
        std::ranges::any_of(
            paths, [&](const Path& path) { return targetOn(path, shown).page == Page::NewRun; }))
        plan.target = {shown = Page::NewRun};
    const auto isScript = [](const Path& path) {
        return path.extension() == ".py" || path.extension() == ".sh";
    };
    // A job has one job file or script, and the Tokenizers page opens one thing at a time.
    const auto excludesAnother = [&](const Path& path) {
        return plan.target.page == Page::Tokenizers || isJobFile(path) || isScript(path);
    };
    for (const Path& path : paths) {
        const bool fits =
            targetOn(path, shown).page == plan.target.page &&
            !(excludesAnother(path) && std::ranges::any_of(plan.taken, excludesAnother));
        (fits ? plan.taken : plan.left).push_back(path);
    }
    return plan;
}

} // namespace lathe
