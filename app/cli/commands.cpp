#include "commands.h"

#include "system/process.h"

#include <iostream>

namespace lathe::cli {

std::shared_ptr<Workspace> Arguments::open(WorkspaceUse use) const
{
    return openWorkspace(workspaceFolder(workspace), programsFolder(), use);
}

RunSummary Arguments::runIn(Workspace& open) const
{
    return findRun(open.list(), subject);
}

Job Arguments::readJob() const
{
    if (subject != "-")
        return Job::read(subject);
    std::string text(maxYamlBytes + 1, '\0'); // One byte more is enough to be refused.
    text.resize(std::cin.read(text.data(), std::ssize(text)).gcount());
    return Job::parse(text, "Standard input", ".");
}

std::string Arguments::locate(Workspace& open) const
{
    const bool isPath = subject.find('/') != std::string::npos ||
                        std::filesystem::exists(nlaSidecarPath(subject)) ||
                        std::filesystem::exists(resolvePath(withoutSlice(subject), "."));
    if (isPath && !step)
        return subject;
    try {
        const RunSummary run = runIn(open);
        return step ? checkpointAt(RunFolder(run.folder), run.checkpoints, *step) : run.folder;
    } catch (const InputError&) {
        if (step)
            throw;
        return subject; // whatever reads it will say that it is missing
    }
}

} // namespace lathe::cli
