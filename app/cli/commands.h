#pragma once

#include "server_login.h"

#include "system/process.h"
#include "workspace/api/given_paths.h"
#include "workspace/open_workspace.h"

// One function for each subcommand. It returns the exit status, and throws InputError to refuse.
namespace lathe::cli {

/// The values of all flags and positional arguments, for whichever subcommand was chosen.
struct Arguments {
    std::string workspace;
    bool json = false;
    std::string subject; ///< the run, job file, path or example
    std::string folder;
    LaunchRequest launch;
    bool detach = false;
    bool kill = false;
    bool explain = false;
    std::string language;
    std::string split = "train";
    std::optional<std::uint64_t> sentence;
    std::optional<std::int64_t> step;
    bool undo = false;
    bool statistics = false;
    std::string against;
    std::optional<std::int64_t> againstStep;
    std::string corpus;
    NlaRequest nla; ///< its tokenizer is also where token data's is now
    NlaLineage lineage;
    std::vector<std::string> words; ///< a filter, or the runs to compare
    std::vector<std::string> columns;
    bool csv = false;
    bool all = false;
    std::int64_t seed = 0;
    LabelChange labels;
    SweepRequest sweep;
    bool wait = false;
    std::size_t position = 1;
    std::uint64_t nextPairs = 10;
    bool sample = false;
    std::vector<std::string> answer; ///< two ids and a word
    bool learn = false;
    bool system = false;
    bool replace = false;
    std::string filter;
    std::string metric;
    std::string tag;

    std::shared_ptr<Workspace> open(Patience patience = Patience::Minute) const;
    /// For a command about files: the workspace that is to answer, and these arguments with each
    /// path as that workspace reads it. That is this machine's, unless a run or a remote: path is
    /// named.
    std::pair<std::shared_ptr<Workspace>, Arguments>
    openForFiles(WorkspaceUse use = WorkspaceUse::Runs) const;
    /// `folder` as the absolute path of something that this command writes on this machine.
    Path localTarget() const;
    /// The run that `subject` names.
    RunSummary runIn(Workspace& open) const;
    /// The job in the file `subject`, or from standard input when that is "-".
    Job readJob(Workspace& open) const;
    /// `subject` if it is a path or an address, else the model of that run, at `step`.
    std::string locate(Workspace& open) const;
};

/// Launches the job, and follows it unless the arguments say to detach.
int launchAndFollow(Workspace& workspace, const Job& job, const Arguments& arguments);

int runCommand(const Arguments& arguments);
int nextCommand(const Arguments& arguments);
int resumeCommand(const Arguments& arguments);
int forkCommand(const Arguments& arguments);
int stopCommand(const Arguments& arguments);
int waitCommand(const Arguments& arguments);
int sweepCommand(const Arguments& arguments);
int queueCommand(const Arguments& arguments);
int pauseQueueCommand(const Arguments& arguments);
int resumeQueueCommand(const Arguments& arguments);
int moveInQueueCommand(const Arguments& arguments);
int joinCommand(const Arguments& arguments);
int slurmJobCommand(const Arguments& arguments);
int slurmTaskCommand(const Arguments& arguments);
int slurmWatchCommand(const Arguments& arguments);
int deleteCommand(const Arguments& arguments);
int pinCommand(const Arguments& arguments);
int exportCommand(const Arguments& arguments);
int getCommand(const Arguments& arguments);
int reviewCommand(const Arguments& arguments);

int listCommand(const Arguments& arguments);
int importCommand(const Arguments& arguments);
int labelCommand(const Arguments& arguments);
int restoreCommand(const Arguments& arguments);
int compareCommand(const Arguments& arguments);
int showCommand(const Arguments& arguments);
int logsCommand(const Arguments& arguments);
int metricsCommand(const Arguments& arguments);

int mediaCommand(const Arguments& arguments);
int checkCommand(const Arguments& arguments);
int exampleCommand(const Arguments& arguments);
int optionsCommand(const Arguments& arguments);
int inspectCommand(const Arguments& arguments);
int verifyCommand(const Arguments& arguments);
int resolveSidecarCommand(const Arguments& arguments);
int writeSidecarCommand(const Arguments& arguments);
int tokenizeCommand(const Arguments& arguments);
int doctorCommand(const Arguments& arguments);
int fetchCommand(const Arguments& arguments);
int completeCommand(const Arguments& arguments);
int manualCommand(const Arguments& arguments);
int openCommand(const Arguments& arguments);
int serveCommand(const Arguments& arguments);

} // namespace lathe::cli
