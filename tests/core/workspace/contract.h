#pragma once

#include "support/scratch.h"
#include "support/serializing_workspace.h"
#include "system/process.h"
#include "workspace/api/given_paths.h"
#include "workspace/open_workspace.h"
#include "workspace/ssh/ssh_workspace.h"

#include <gmock/gmock.h>

#include <thread>

namespace lathe {

/// What every implementation of Workspace must do. Each test runs once for each name in
/// contract_runs_test.cpp, with the real programs behind it.
class Contract : public testing::TestWithParam<std::string> {
protected:
    Contract()
    {
        std::filesystem::permissions(served.path(), std::filesystem::perms::all);
        if (GetParam() == "serializing")
            workspace = test::serializing(workspace);
        if (GetParam() == "ssh") {
            WorkspaceAddress address =
                WorkspaceAddress::parse(environmentVariable("LATHE_TEST_SERVER"));
            address.folder = workspace->location();
            workspace = connectToServer(address, programs, {}, {}).workspace;
        }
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
        scratch.write("script.sh", script);
        return job("{job: command, command: [sh, script.sh]}");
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

    test::Scratch scratch; ///< the caller's files, which a server's user cannot read
    test::Scratch served;  ///< files on the workspace's machine
    Path programs = siblingProgram("../../bin").lexically_normal();
    std::shared_ptr<Workspace> workspace = openWorkspace(served / "workspace", programs);
};

} // namespace lathe
