#pragma once

#include "support/scratch.h"
#include "support/serializing_workspace.h"
#include "system/process.h"
#include "workspace/open_workspace.h"

#include <gmock/gmock.h>

#include <thread>

namespace lathe {

/// What every implementation of Workspace must do. Each test runs once for each name in
/// contract_runs_test.cpp, with the real programs behind it.
class Contract : public testing::TestWithParam<std::string> {
protected:
    Contract()
    {
        if (GetParam() == "serializing")
            workspace = test::serializing(workspace);
    }

    ~Contract() override
    {
        for (const RunSummary& run : workspace->list()) {
            workspace->requestStop(run.id, StopMode::Kill);
            ended(run.id);
        }
    }

    Job job(const std::string& yaml) const { return Job::parse(yaml, "job.yaml", scratch.path()); }

    /// A command job that runs `script` with sh.
    Job shell(const std::string& script) const
    {
        return job("job: command\ncommand: [sh, " + scratch.write("script.sh", script).string() +
                   "]");
    }

    /// Waits until the condition holds. Only a failing test waits for long.
    static bool eventually(const std::function<bool()>& condition)
    {
        for (int waits = 0; waits < 6000 && !condition(); ++waits)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        return condition();
    }

    RunSummary ended(const std::string& id)
    {
        eventually([&] { return !isActive(workspace->summary(id).state); });
        return workspace->summary(id);
    }

    RunSummary runToEnd(const Job& given, const LaunchRequest& request = {})
    {
        return ended(workspace->launch(given, request, {}).id);
    }

    test::Scratch scratch;
    Path programs = siblingProgram("../../bin").lexically_normal();
    std::shared_ptr<Workspace> workspace = openWorkspace(scratch / "workspace", programs);
};

} // namespace lathe
