#include "command_line.h"

#include "base/version.h"
#include "data/corpus/folders.h"
#include "runs/worker_process.h"
#include "scheduler/supervisor.h"

namespace lathe::cli {
namespace {

int superviseCommand(const Arguments& arguments)
{
    superviseInBackground(RunFolder(arguments.subject));
    return 0;
}

int keepCommand(const Arguments& arguments)
{
    keepQueueInBackground(arguments.subject);
    return 0;
}

int workCommand(const Arguments& arguments)
{
    workOn(RunFolder(arguments.subject), {}, [](RunContext& run) {
        const Runner execute = runnerOf(run.job());
        if (execute == nullptr)
            throw Error(msg("This job needs lathe-worker."));
        return execute(run);
    });
}

/// Adds the subcommands, a family at a time.
class CommandLine {
public:
    CommandLine(CLI::App& app, Arguments& arguments, Command& chosen)
        : m_app(app), m_arguments(arguments), m_chosen(chosen)
    {
    }

    void describeControl()
    {
        CLI::App* fork = add("fork", forkCommand,
                             "Start a run from another's weights, with a fresh optimiser", "RUN");
        addStep(fork, "The checkpoint to start from; by default the best");
        for (CLI::App* command :
             {add("run", runCommand, "Queue a run and follow it to its end", "JOB"),
              add("next", nextCommand, "Start the run that goes on from a corpus or a tokenizer",
                  "RUN"),
              add("resume", resumeCommand, "Resume a run from its newest intact checkpoint", "RUN"),
              fork}) {
            addSettings(command);
            command->add_option("--stop-at", m_arguments.launch.stopAt, "Stop after this step")
                ->type_name("STEP")
                ->check(
                    CLI::Range(std::int64_t{1}, std::int64_t{1'000'000'000'000}).description(""));
            command->add_flag("--detach", m_arguments.detach, "Return at once");
            command->add_flag("--prepare", m_arguments.launch.isExternal,
                              "Do not start it, but print the command for torchrun --no-python");
        }
        add("stop", stopCommand, "Stop a run, or a sweep, with a checkpoint", "RUN")
            ->add_flag("--kill", m_arguments.kill, "Stop at once, without a checkpoint");
        add("wait", waitCommand, "Wait for a run, or a sweep, to end", "RUN");
        add("join", joinCommand, "Be one rank of a prepared run, under torchrun", "FOLDER");
        add("keep", keepCommand, "", "FOLDER")->group("");
        add("supervise", superviseCommand, "", "FOLDER")->group("");
        add("work", workCommand, "", "FOLDER")->group("");
        add("slurm-job", slurmJobCommand, "", "FOLDER")
            ->group("")
            ->add_option("LAUNCH", m_arguments.folder);
        add("slurm-task", slurmTaskCommand, "", "FOLDER")
            ->group("")
            ->add_option("LAUNCH", m_arguments.folder);
        add("slurm-watch", slurmWatchCommand, "", "FOLDER")->group("");
    }

    void describeQueue()
    {
        SweepRequest& request = m_arguments.sweep;
        CLI::App* sweep =
            add("sweep", sweepCommand, "Queue a grid or a random sample of runs", "JOB");
        sweep
            ->add_option("--vary", request.variations,
                         "Values, 1..5, uniform(a,b) or log(a,b); may be repeated")
            ->type_name("a.b=v1,v2")
            ->required()
            ->allow_extra_args(false);
        sweep->add_option("--samples", request.samples, "Draw this many combinations")
            ->type_name("N")
            ->check(CLI::Range(1, 1'000'000).description(""));
        sweep->add_option("--seed", request.seed, "The seed of the random sample");
        CLI::Option* halving = sweep->add_flag(
            "--halving", request.halving, "Stop the runs that fall behind; they can be resumed");
        sweep
            ->add_option("--metric", request.metric,
                         "What --halving compares; by default the main metric")
            ->type_name("NAME")
            ->needs(halving);
        sweep->add_option("--goal", request.goal, "min or max; by default from the metric's name")
            ->check(CLI::IsMember({"min", "max"}))
            ->needs(halving);
        addSettings(sweep);
        sweep->add_flag("--wait", m_arguments.wait, "Return when all have ended");

        CLI::App* queue = m_app.add_subcommand("queue", "Show, pause or reorder the queue")
                              ->require_subcommand(0, 1);
        queue->preparse_callback([chosen = &m_chosen](std::size_t) { *chosen = queueCommand; });
        addTo(*queue, "pause", pauseQueueCommand, "Start no more runs");
        addTo(*queue, "resume", resumeQueueCommand, "Start runs again");
        CLI::App* move =
            addTo(*queue, "move", moveInQueueCommand, "Give a waiting run another place");
        move->add_option("RUN", m_arguments.subject)->required();
        move->add_option("PLACE", m_arguments.position, "From 1; by default the front")
            ->check(CLI::Range(1, 1'000'000'000).description(""));
    }

    void describeBrowsing()
    {

        add("show", showCommand, "Show a run's state, metrics and checkpoints", "RUN");
        add("logs", logsCommand, "Print a run's log", "RUN");
        add("metrics", metricsCommand, "Print every point of a run as CSV", "RUN")
            ->add_flag("--system", m_arguments.system,
                       "Also the machine's load, whose steps are seconds");
        CLI::App* media = add("media", mediaCommand,
                              "List a run's images, texts and histograms, or print one", "RUN");
        media->add_option("TAG", m_arguments.tag);
        addStep(media, "By default the last");
        media->add_option("--to", m_arguments.folder, "Where to write the images")
            ->type_name("DIR");
        addStep(add("delete", deleteCommand, "Move a run to the workspace's trash", "RUN"),
                "Only this checkpoint");
        CLI::App* pin = add("pin", pinCommand, "Keep a checkpoint from being pruned", "RUN");
        addStep(pin, "The checkpoint")->required();
        pin->add_flag("--undo", m_arguments.undo, "Unpin it");
        CLI::App* exporting =
            add("export", exportCommand,
                "Write a model folder, or scored rows as .csv, .parquet or .xlsx", "RUN-or-PATH");
        exporting->add_option("DIR-or-FILE", m_arguments.folder)->required();
        exporting
            ->add_option("--where", m_arguments.filter,
                         "Only the rows that pass, such as 'score>0.9'")
            ->type_name("FILTER");
        exporting->add_flag("--replace", m_arguments.replace, "Replace the file if it exists");
        addStep(exporting, "The checkpoint; by default the best");
        add("get", getCommand, "Copy a run's output, or RUN/PATH in its folder, into a folder",
            "RUN")
            ->add_option("DIR", m_arguments.folder)
            ->required();
    }

    void describeReview()
    {
        CLI::App* review =
            add("review", reviewCommand,
                "List or answer a match run's pairs that are most worth a label", "RUN");
        CLI::Option* next =
            review->add_option("--next", m_arguments.nextPairs, "How many pairs to list")
                ->type_name("N")
                ->check(CLI::Range(std::uint64_t{1}, std::uint64_t{10'000}).description(""));
        CLI::Option* sample =
            review->add_flag("--sample", m_arguments.sample,
                             "List random matches, whose answers estimate the precision");
        CLI::Option* answer =
            review
                ->add_option("--answer", m_arguments.answer,
                             "Store yes, no or unsure for a pair; none takes it back")
                ->type_name("LEFT-ID RIGHT-ID ANSWER")
                ->expected(3)
                ->excludes(next, sample);
        CLI::Option* learn = review
                                 ->add_flag("--learn", m_arguments.learn,
                                            "Start the run that learns from the answers")
                                 ->excludes(next, sample, answer);
        review->add_flag("--detach", m_arguments.detach, "Return at once")->needs(learn);
    }

    void describeOrganising()
    {
        CLI::App* list = add("list", listCommand, "List the runs");
        list->add_option("FILTER,--filter", m_arguments.words,
                         "Such as 'job:classifier test.macro_f1>0.8'");
        list->add_option("--columns", m_arguments.columns, "The fields to show, with commas")
            ->delimiter(',')
            ->allow_extra_args(false);
        list->add_flag("--csv", m_arguments.csv, "Print CSV; by default with every field");
        list->add_flag("--all", m_arguments.all, "Archived runs too");

        CLI::App* compare =
            add("compare", compareCommand,
                "Compare runs or a sweep; of two, say whether the second is really better");
        compare->add_option("RUN", m_arguments.words)->required()->expected(1, -1);
        compare->add_option("--html", m_arguments.folder, "Also write a report")->type_name("FILE");
        compare
            ->add_option("--metric", m_arguments.metric,
                         "The metric by which options' importance is measured")
            ->type_name("NAME");
        compare->add_option("--seed", m_arguments.seed, "The seed of the bootstrap");
        add("import", importCommand,
            "Follow TensorBoard, Trainer, Lightning, MLflow and W&B logs in place", "DIR");

        LabelChange& change = m_arguments.labels;
        CLI::App* label =
            add("label", labelCommand, "Rename, tag, annotate or archive a run", "RUN");
        label->add_option("--name", change.name, "Its new name");
        label->add_option_function<std::string>(
            "--note", [&change](const std::string& note) { change.note = note; },
            "Replaces its note");
        label->add_option("--tag", change.addedTags, "Add a tag; may be repeated")
            ->delimiter(',')
            ->allow_extra_args(false);
        label->add_option("--untag", change.removedTags, "Remove a tag; may be repeated")
            ->delimiter(',')
            ->allow_extra_args(false);
        label->add_flag_callback(
            "--archive", [&change] { change.archived = true; }, "Hide it from lists");
        label->add_flag_callback(
            "--unarchive", [&change] { change.archived = false; }, "Show it again");
        addStep(
            add("restore", restoreCommand, "List the trash, or take a run out of it", "RUN", false),
            "Only this checkpoint");
    }

    void describeInspection()
    {
        CLI::App* inspect =
            add("inspect", inspectCommand,
                "Describe a table, tokenizer, corpus, token data, model or sidecar", "PATH");
        CLI::App* verify =
            add("verify", verifyCommand,
                "Check a model, checkpoint, sidecar, corpus, tokenizer or token data", "PATH");
        addSettings(inspect);
        inspect
            ->add_option("--split", m_arguments.split, "The split of token data; by default train")
            ->check(CLI::IsMember(std::vector<std::string>(splitNames.begin(), splitNames.end())));
        inspect
            ->add_option("--sentence", m_arguments.sentence,
                         "The sentence of token data to show, from 0")
            ->type_name("N")
            ->check(CLI::NonNegativeNumber.description(""));
        inspect->add_flag("--statistics", m_arguments.statistics, "Read every tensor's values");
        inspect
            ->add_option("--against", m_arguments.against,
                         "Show how this second model or sidecar differs")
            ->type_name("RUN-or-PATH");
        inspect->add_option("--against-step", m_arguments.againstStep, "That run's checkpoint")
            ->type_name("N");
        inspect
            ->add_option("--tokenizer", m_arguments.nla.tokenizer,
                         "Where token data's tokenizer is now")
            ->type_name("PATH");
        addNlaChecks(verify);
        for (CLI::App* command : {inspect, verify}) {
            command->add_option("--corpus", m_arguments.corpus, "Where token data's corpus is now")
                ->type_name("DIR");
            addStep(command, "With a run in place of PATH, this checkpoint");
        }
    }

    void describeSidecars()
    {
        CLI::App* family = m_app.add_subcommand("sidecar", "Resolve or write an NLA sidecar")
                               ->require_subcommand(1);
        CLI::App* resolve =
            addTo(*family, "resolve", resolveSidecarCommand,
                  "Show the sidecar that wins, with its values resolved and checked");
        CLI::App* write = addTo(*family, "write", writeSidecarCommand,
                                "Write a model's sidecar from the one that wins");
        NlaRequest& nla = m_arguments.nla;
        resolve->add_option("SOURCE,--source", nla.source,
                            "A sidecar, model or data set that wins over the others");
        write->add_option("DIR", m_arguments.folder, "The model's folder")->required();
        write->add_option("--source", nla.source,
                          "A sidecar, model or data set that wins over the others");
        for (CLI::App* command : {resolve, write}) {
            command
                ->add_option("--checkpoint", nla.checkpoint, "Its sidecar wins over the data set's")
                ->type_name("PATH");
            addNlaChecks(command);
        }
        NlaLineage& lineage = m_arguments.lineage;
        write->add_option("--stage", lineage.stage, "The stage of training, such as sft or rl");
        write->add_option("--base-checkpoint", lineage.baseCheckpoint,
                          "The model that the lineage starts with");
        write->add_option("--created-by", lineage.createdBy, "By default Lathe and its version");
        write->add_option("--trained-on", lineage.trainedOn, "A data set; may be repeated")
            ->allow_extra_args(false);
        write
            ->add_option("--parent", lineage.parents,
                         "A parent checkpoint, the oldest first; may be repeated")
            ->allow_extra_args(false);
        write
            ->add_option("--training", lineage.training,
                         "A training argument to record; may be repeated")
            ->type_name("key=v")
            ->allow_extra_args(false);
    }

    void describeTools()
    {
        addSettings(add("check", checkCommand, "Check a job's options and data", "JOB"));
        add("example", exampleCommand, "List the examples, or write one into a folder", "NAME",
            false)
            ->add_option("DIR", m_arguments.folder);
        add("options", optionsCommand, "Describe the keys of job files", "JOB-TYPE", false);
        CLI::App* tokenize = add("tokenize", tokenizeCommand,
                                 "Print the token ids of each line of standard input", "PATH");
        tokenize->add_flag("--explain", m_arguments.explain,
                           "Print how each line is tokenized, as JSON");
        tokenize->add_option("--language", m_arguments.language,
                             "For learned merges; by default each line's likeliest");
        add("doctor", doctorCommand, "Show versions and devices, and whether CUDA works");
        add("fetch", fetchCommand, "Fetch LibTorch now, and not at the first run that needs it");
        add("serve", serveCommand, "")->group("");
        add("complete", completeCommand, "")->group("");
        add("manual", manualCommand, "")->group("");
        add("open", openCommand, "Open the window at a run, a file or a folder", "RUN-or-PATH",
            false);
    }

private:
    CLI::App* addTo(CLI::App& parent, const char* name, Command command, const char* help)
    {
        return parent.add_subcommand(name, help)->callback([chosen = &m_chosen, command] {
            *chosen = command;
        });
    }

    CLI::App* add(const char* name, Command command, const char* help,
                  const char* subject = nullptr, bool required = true)
    {
        CLI::App* added = addTo(m_app, name, command, help);
        if (subject != nullptr)
            added->add_option(subject, m_arguments.subject)->required(required);
        return added;
    }

    void addSettings(CLI::App* command)
    {
        command
            ->add_option("--set", m_arguments.launch.settings, "Change an option; may be repeated")
            ->type_name("a.b=v")
            ->allow_extra_args(false);
    }

    CLI::Option* addStep(CLI::App* command, const char* help)
    {
        return command->add_option("--step", m_arguments.step, help)->type_name("N");
    }

    void addNlaChecks(CLI::App* command)
    {
        NlaRequest& nla = m_arguments.nla;
        command
            ->add_option("--tokenizer", nla.tokenizer, "The live tokenizer: a path or a hub name")
            ->type_name("PATH");
        command
            ->add_option("--prompt-data", nla.promptData,
                         "The data set, whose critic prompts are checked")
            ->type_name("PATH");
        command
            ->add_option("--rows", nla.promptRows,
                         "How many of its rows; by default 10000, and 0 is all")
            ->type_name("N")
            ->check(CLI::NonNegativeNumber.description(""));
        command->add_option("--injection-scale", nla.injectionScale, "Replaces the sidecar's");
        command
            ->add_option("--role", nla.role,
                         "The role of the model to train; an actor needs an injection scale")
            ->check(CLI::IsMember({"actor", "av", "critic", "ar"}));
        command->add_flag("--rollouts", nla.rollouts, "The run injects vectors through a server");
        command->add_flag("--no-prefix-cache", nla.prefixCacheOff,
                          "That server's prefix cache is off");
    }

    CLI::App& m_app;
    Arguments& m_arguments;
    Command& m_chosen;
};

} // namespace

DescribedCommands::DescribedCommands()
{
    app.name("lathe")->description("Lathe launches, watches, stops and resumes training runs. With "
                                   "no command, it opens the window.");
    app.set_version_flag("--version", latheVersion());
    app.add_option("--workspace", arguments.workspace,
                   "The folder of the runs, or ssh://[USER@]HOST[:PORT]/PATH; by default "
                   "LATHE_WORKSPACE, else your data folder")
        ->type_name("DIR");
    app.add_flag("--json", arguments.json, "Print one JSON value and nothing else");
    app.fallthrough()->require_subcommand(0, 1);
    CommandLine line(app, arguments, chosen);
    line.describeControl();
    line.describeQueue();
    line.describeBrowsing();
    line.describeReview();
    line.describeOrganising();
    line.describeInspection();
    line.describeSidecars();
    line.describeTools();
}

std::vector<const CLI::App*> listedCommands(const CLI::App& parent)
{
    return parent.get_subcommands(
        [](const CLI::App* command) { return !command->get_group().empty(); });
}

} // namespace lathe::cli
