#include "commands.h"
#include "terminal.h"

#include "base/process.h"
#include "base/version.h"
#include "preprocess/text_runs.h"
#include "runs/worker_process.h"
#include "workspace/supervisor.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace lathe::cli {
namespace {

using Command = int (*)(const Arguments&);

int superviseCommand(const Arguments& arguments)
{
    superviseInBackground(RunFolder(arguments.subject));
    return 0;
}

int workCommand(const Arguments& arguments)
{
    workOn(RunFolder(arguments.subject), [](RunContext& run) {
        const Executor execute = textExecutorOf(run.job());
        if (execute == nullptr)
            throw Error("This job needs lathe-worker.");
        return execute(run);
    });
}

void addSettings(CLI::App* command, Arguments& arguments)
{
    command->add_option("--set", arguments.launch.settings, "Change an option; may be repeated")
        ->type_name("a.b=v")
        ->allow_extra_args(false);
}

void describeInspection(CLI::App* inspect, CLI::App* verify, Arguments& arguments)
{
    addSettings(inspect, arguments);
    inspect->add_option("--split", arguments.split, "Of token data; by default train")
        ->check(CLI::IsMember(std::vector<std::string>(splitNames.begin(), splitNames.end())));
    inspect
        ->add_option("--sentence", arguments.sentence, "The sentence of token data to show, from 0")
        ->type_name("N")
        ->check(CLI::NonNegativeNumber.description(""));
    for (CLI::App* command : {inspect, verify}) {
        command
            ->add_option("--tokenizer", arguments.moved.tokenizer,
                         "Where token data's tokenizer is now")
            ->type_name("PATH");
        command->add_option("--corpus", arguments.moved.corpus, "Where token data's corpus is now")
            ->type_name("DIR");
    }
}

void describeCommands(CLI::App& app, Arguments& arguments, Command& chosen)
{
    app.set_version_flag("--version", latheVersion());
    app.add_option("--workspace", arguments.workspace,
                   "The folder of the runs; by default LATHE_WORKSPACE, else your data folder")
        ->type_name("DIR");
    app.add_flag("--json", arguments.json, "Print one JSON value and nothing else");
    app.fallthrough()->require_subcommand(0, 1);

    const auto add = [&](const char* name, Command command, const char* help,
                         const char* subject = nullptr, bool required = true) {
        CLI::App* added = app.add_subcommand(name, help);
        added->callback([&chosen, command] { chosen = command; });
        if (subject != nullptr)
            added->add_option(subject, arguments.subject)->required(required);
        return added;
    };
    for (CLI::App* command :
         {add("run", runCommand, "Start a run and follow it to its end", "JOB"),
          add("next", nextCommand, "Start the run that goes on from a corpus or a tokenizer",
              "RUN"),
          add("resume", resumeCommand, "Go on from the newest whole checkpoint", "RUN")}) {
        addSettings(command, arguments);
        command->add_option("--stop-at", arguments.launch.stopAt, "Stop after this step")
            ->type_name("STEP")
            ->check(CLI::Range(std::int64_t{1}, std::int64_t{1'000'000'000'000}).description(""));
        command->add_flag("--detach", arguments.detach, "Return at once");
    }
    add("stop", stopCommand, "Stop a run with a checkpoint", "RUN")
        ->add_flag("--kill", arguments.kill, "Stop at once, without a checkpoint");
    add("wait", waitCommand, "Wait for a run to end", "RUN");
    add("list", listCommand, "List the runs");
    add("show", showCommand, "Show a run's state, figures and checkpoints", "RUN");
    add("logs", logsCommand, "Print a run's log", "RUN");
    add("metrics", metricsCommand, "Print every point of a run as CSV", "RUN");
    add("delete", deleteCommand, "Move a run to the workspace's trash", "RUN");
    addSettings(add("check", checkCommand, "Check a job's options and data", "JOB"), arguments);
    describeInspection(add("inspect", inspectCommand,
                           "Describe a table, a tokenizer, a corpus or token data", "PATH"),
                       add("verify", verifyCommand,
                           "Check every byte of a corpus, a tokenizer or token data", "PATH"),
                       arguments);
    add("example", exampleCommand, "List the examples, or write one into a folder", "NAME", false)
        ->add_option("DIR", arguments.folder);
    add("options", optionsCommand, "Describe the keys of job files", "JOB-TYPE", false);
    CLI::App* tokenize = add("tokenize", tokenizeCommand,
                             "Print the token ids of each line of standard input", "PATH");
    tokenize->add_flag("--explain", arguments.explain, "Print how each line is cut, as JSON");
    tokenize->add_option("--language", arguments.language,
                         "For learned merges; by default each line's likeliest");
    add("doctor", doctorCommand, "Show versions and devices, and whether CUDA works");
    add("open", openCommand, "Open the window at a run, a job file, a data file or a tokenizer",
        "RUN-or-PATH", false);
    add("supervise", superviseCommand, "", "FOLDER")->group("");
    add("work", workCommand, "", "FOLDER")->group("");
}

int report(const std::string& message, bool json, int status)
{
    if (json)
        printJson({{"error", message}});
    std::cerr << "lathe: " << printableLines(message) << '\n';
    return status;
}

int dispatch(int count, char** words)
{
    const bool json = std::find(words, words + count, std::string_view("--json")) != words + count;
    try {
        CLI::App app("Lathe launches, watches, stops and resumes training runs. With no command, "
                     "it opens the window.",
                     "lathe");
        Arguments arguments;
        Command command = openCommand;
        describeCommands(app, arguments, command);
        try {
            app.parse(count, words);
        } catch (const CLI::Success& request) {
            return app.exit(request);
        }
        const int status = command(arguments);
        if (!std::cout.flush())
            throw systemError("Cannot write", "standard output");
        return status;
    } catch (const CLI::ParseError& error) {
        return report(std::string(error.what()) + ". See lathe --help.", json, 2);
    } catch (const InputError& error) {
        return report(error.what(), json, 2);
    } catch (const Cancelled&) {
        return report("Interrupted before the run was started.", json, 2);
    } catch (const std::exception& error) {
        return report(error.what(), json, 1);
    }
}

} // namespace

std::shared_ptr<Workspace> Arguments::open() const
{
    return openWorkspace(workspaceFolder(workspace), siblingProgram("lathe").parent_path());
}

Job Arguments::readJob() const
{
    if (subject != "-")
        return Job::read(subject);
    return Job::parse({std::istreambuf_iterator<char>(std::cin), {}}, "Standard input", ".");
}

} // namespace lathe::cli

int main(int count, char** words)
{
    return lathe::cli::dispatch(count, words);
}
