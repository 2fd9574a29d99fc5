#include "commands.h"

#include "terminal.h"

#include "base/strings.h"
#include "system/process.h"

#include <iostream>

namespace lathe::cli {
namespace {

bool mayNameRun(const std::string& word, bool hasStep)
{
    const bool isPath = word.find('/') != std::string::npos || isMarkedRemote(word) ||
                        std::filesystem::exists(nlaSidecarPath(word)) ||
                        std::filesystem::exists(resolvePath(withoutSlice(word), "."));
    return !word.empty() && (hasStep || !isPath);
}

} // namespace

std::shared_ptr<Workspace> Arguments::open(Patience patience) const
{
    const WorkspaceAddress address = chosenWorkspace(workspace);
    return address.isRemote() ? logInFromTerminal(address, patience)
                              : openWorkspace(address.folder, programsFolder());
}

std::pair<std::shared_ptr<Workspace>, Arguments> Arguments::openForFiles(WorkspaceUse use) const
{
    Arguments own = *this;
    std::vector<std::string*> paths{&own.corpus, &own.nla.source, &own.nla.checkpoint,
                                    &own.nla.promptData, &own.nla.tokenizer};
    bool needsServer = isMarkedRemote(folder);
    for (const auto& [word, hasStep] : {std::pair(&own.subject, step.has_value()),
                                        std::pair(&own.against, againstStep.has_value())}) {
        if (use == WorkspaceUse::Runs && mayNameRun(*word, hasStep))
            needsServer = true;
        else
            paths.push_back(word);
    }
    needsServer = needsServer || std::ranges::any_of(paths, [](const std::string* path) {
                      return isMarkedRemote(*path);
                  });

    const WorkspaceAddress address = chosenWorkspace(workspace);
    const auto answering =
        !address.isRemote() ? openWorkspace(address.folder, programsFolder(), use)
        : needsServer
            ? open()
            : openWorkspace(defaultWorkspaceFolder(), programsFolder(), WorkspaceUse::FilesOnly);
    for (std::string* path : paths)
        *path = locateOnWorkspace(*answering, *path, ProgressLine().asProgress());
    return {answering, own};
}

Path Arguments::localTarget() const
{
    if (isMarkedRemote(folder) && chosenWorkspace(workspace).isRemote())
        throw InputError(msg(
            "This command writes on this machine, so %1 cannot be its target. Leave out remote:.",
            inQuotes(folder)));
    return resolvePath(withoutRemoteMark(folder), ".");
}

RunSummary Arguments::runIn(Workspace& open) const
{
    return findRun(open.list(), subject);
}

Job Arguments::readJob(Workspace& open) const
{
    if (isMarkedRemote(subject) && !isJobFile(subject))
        throw InputError(
            msg("The name of a job file on the server must end in .yaml or .yml, but it is %1.",
                inQuotes(subject)));
    if (isMarkedRemote(subject))
        return open.placeFiles(Job(), {subject}, false, {}).job;
    if (subject != "-")
        return Job::read(subject);
    std::string text(maxYamlBytes + 1, '\0'); // One byte more is enough to be refused.
    text.resize(std::cin.read(text.data(), std::ssize(text)).gcount());
    return Job::parse(text, "Standard input", ".");
}

std::string Arguments::locate(Workspace& open) const
{
    if (!mayNameRun(subject, step.has_value()))
        return subject;
    try {
        const RunSummary run = runIn(open);
        return step ? checkpointAt(RunFolder(run.folder), run.checkpoints, *step) : run.folder;
    } catch (const InputError&) {
        if (step || !open.host().empty())
            throw;
        return subject; // whatever reads it will say that it is missing
    }
}

} // namespace lathe::cli
