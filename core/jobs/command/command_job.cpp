#include "jobs/command/command_job.h"
#include "base/secrets/known_secrets.h"
#include "base/strings.h"
#include "models/hub/hub.h"
#include "options/command_secrets.h"
#include "options/command_words.h"
#include "options/job_paths.h"
#include "system/projects/python_environments.h"
#include <unistd.h>

namespace lathe {
namespace {

Placeholders placeholdersOf(const CommandJob& job, const Path& runFolder)
{
    std::map<std::string, std::string> values{{"seed", std::to_string(job.run.seed)},
                                              {"run_dir", runFolder},
                                              {"output_dir", runFolder / "output"}};
    for (const auto& [name, value] : job.parameters.items())
        values[name] = value;
    return Placeholders(values);
}

void checkSidecar(const CommandJob& job, Preparation preparation, CheckReport& report,
                  const Progress& progress)
{
    NlaRequest request = job.sidecar;
    if (request.source.empty() && request.checkpoint.empty() && request.promptData.empty())
        return;
    Placeholders places = placeholdersOf(job, {});
    request.injectionScale = places.fill(request.injectionScale);
    bool isAtHand = true;
    for (std::string* place :
         {&request.source, &request.checkpoint, &request.promptData, &request.tokenizer}) {
        *place = withoutRemoteMark(places.fill(*place));
        const Path path = resolvePath(*place, job.directory);
        const bool onHub = (place == &request.tokenizer || place == &request.checkpoint) &&
                           isHubName(*place) && !std::filesystem::exists(path);
        if (onHub || place->find("://") != std::string::npos)
            isAtHand = false;
        else if (!place->empty())
            *place = path;
    }
    if (!isAtHand && preparation == Preparation::Check) {
        report.notes.push_back(msg("The sidecar needs a download, so it is checked at launch."));
        return;
    }
    const NlaResolution found = resolveNla(request, progress);
    found.checks.requirePassed(msg("The sidecar of %1 does not pass.", found.source), {});
    std::ranges::copy(found.checks.messages(Check::Outcome::Warning),
                      std::back_inserter(report.warnings));
    report.notes.push_back(msg("The sidecar of %1 passed its checks.", found.source));
}

PreparedJob prepareCommand(const Job& given, Preparation preparation, const Progress& progress)
{
    auto job = given.as<CommandJob>();
    PreparedJob prepared;
    job.directory = resolvePath(job.directory, ".");
    if (!std::filesystem::is_directory(job.directory))
        throw InputError(msg("There is no folder %1.", job.directory), "directory");
    refuseMasks(given);
    const KnownSecrets secrets(hideSecrets(given, {}).secrets);
    const auto masked = [&](const Message& message) {
        return message.edited([&](const std::string& text) { return secrets.masked(text); });
    };
    try {
        job.wordsFor({}, prepared.report);
        blaming("sidecar.source",
                [&] { checkSidecar(job, preparation, prepared.report, progress); });
    } catch (const InputError& error) {
        throw error.reworded(masked(error.message()));
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        throw Error(masked(error.message()));
    }
    for (auto* messages : {&prepared.report.notes, &prepared.report.warnings}) {
        for (Message& message : *messages)
            message = masked(message);
    }
    if (job.run.name.empty()) {
        const auto script = std::ranges::find_if(job.command, [](const Path& word) {
            return word.extension() == ".py" || word.extension() == ".sh";
        });
        job.run.name = Path(script == job.command.end() ? job.command.front() : *script).stem();
    }
    job.run.name = secrets.masked(job.run.name);
    prepared.job = Job::from(job);
    return prepared;
}

void describeSidecarCheck(OptionSet& set, NlaRequest& sidecar)
{
    for (OptionInfo* option :
         {&set.add("sidecar.source", &sidecar.source, msg("Sidecar"),
                   msg("An NLA sidecar, model or data set to check before each launch.")),
          &set.add("sidecar.checkpoint", &sidecar.checkpoint, msg("Checkpoint"),
                   msg("A checkpoint whose sidecar is checked when sidecar.source is not given.")),
          &set.add("sidecar.prompt_data", &sidecar.promptData, msg("Prompt data"),
                   msg("The data set whose critic prompts are checked. Its sidecar is used when no "
                       "other is found.")),
          &set.add("sidecar.tokenizer", &sidecar.tokenizer, msg("Live tokenizer"),
                   msg("A path or a hub name. By default the model's.")),
          &set.add("sidecar.injection_scale", &sidecar.injectionScale, msg("Injection scale"),
                   msg("Overrides the sidecar's injection scale.")),
          &set.add("sidecar.role", &sidecar.role, msg("Role"),
                   msg("The role of the model to train. An actor needs an injection scale.")),
          &set.add("sidecar.rollouts", &sidecar.rollouts, msg("Rollouts"),
                   msg("The run injects vectors through a server.")),
          &set.add("sidecar.prefix_cache_off", &sidecar.prefixCacheOff, msg("Prefix cache off"),
                   msg("Confirms that the rollout server's prefix cache is off."))})
        option->optional().changeable().advanced();
    for (const char* key : {"source", "checkpoint", "prompt_data", "tokenizer"})
        set.info(std::string("sidecar.") + key).mayBePath = true;
    set.info("sidecar.source").isAdvanced = false;
    set.info("sidecar.role").oneOf({"none", "actor", "av", "critic", "ar"}).defaultValue = "none";
}

/// A dropped file becomes the command. A folder becomes the working directory, but only if this job
/// is the one being edited.
std::optional<Job> takeScript(const std::optional<Job>& edited, const Path& path)
{
    const bool isFolder = std::filesystem::is_directory(path);
    if (isFolder && !edited)
        return std::nullopt;
    Job job = edited.value_or(Job(jobType(CommandJob::typeName)));
    job.set("directory", (isFolder ? path : path.parent_path()).string(), {});
    const std::vector<Path> own = pythonEnvironmentsIn(isFolder ? path : path.parent_path());
    if (own.size() == 1 && !job.givenValues().contains("environment"))
        job.set("environment", own.front().string(), {});
    const std::string file =
        "./" + replaced(replaced(path.filename().string(), "{", "{{"), "}", "}}");
    if (path.extension() == ".py" || path.extension() == ".sh")
        job.set("command", Json::array({path.extension() == ".py" ? "python3" : "bash", file}), {});
    else if (!isFolder)
        job.set("command", Json::array({file}), {});
    return job;
}

} // namespace

Environment CommandJob::variables() const
{
    Environment all = currentEnvironment();
    if (environment.empty())
        return all;
    Path folder = resolvePath(withoutRemoteMark(environment), directory).lexically_normal();
    if (folder.parent_path().filename() == "bin" &&
        folder.filename().native().starts_with("python"))
        folder = folder.parent_path().parent_path();
    if (!isPythonEnvironment(folder))
        throw InputError(msg("%1 is no Python environment: it has no bin/python.", folder),
                         "environment");
    activatePythonEnvironment(folder, all);
    return all;
}

Path CommandJob::findProgram(const std::string& name) const
{
    const bool isPath = name.find('/') != std::string::npos;
    for (const std::string& folder : splitAt(isPath ? "" : variables()["PATH"], ':')) {
        Path file = resolvePath(Path(folder) / name, directory);
        std::error_code unreadable;
        if (!std::filesystem::is_regular_file(file, unreadable))
            continue;
        if (access(file.c_str(), X_OK) == 0)
            return file;
        if (isPath)
            throw InputError(msg("%1 is not executable. Put its interpreter before it.", file));
    }
    const std::string shown = inQuotes(maskedText(name));
    throw InputError(isPath ? msg("There is no program %1 in %2.", shown, directory)
                            : msg("There is no program %1 on the PATH.", shown));
}

std::vector<std::string> CommandJob::wordsFor(const Path& runFolder, CheckReport& report) const
{
    Placeholders places = placeholdersOf(*this, runFolder);
    std::vector<std::string> words(command.size());
    std::ranges::transform(command, words.begin(),
                           [&](const std::string& word) { return places.fill(word); });
    words.front() = blaming("command", [&] { return findProgram(words.front()); });
    for (const auto& [name, value] : parameters.items()) {
        if (!places.wasUsed(name))
            report.warnings.push_back(
                msg("The command has no {%1}, so the program does not get that parameter.", name));
    }
    return words;
}

std::vector<std::string> CommandJob::shownWords(const Path& runFolder,
                                                const std::string& program) const
{
    const Json masked = maskedOptions(Job::from(*this).givenValues());
    CommandJob shown = *this;
    shown.parameters = masked.value("parameters", Json());
    Placeholders places = placeholdersOf(shown, runFolder);
    std::vector<std::string> words{program};
    for (std::size_t i = 1; i < command.size(); ++i)
        words.push_back(places.fill(masked["command"][i].get<std::string>()));
    return words;
}

void CommandJob::describe(OptionSet& set)
{
    run.describe(set);
    set.info("name").help = msg("What the run is called. By default, after its script.");
    set.info("seed").help = msg("The program gets it as {seed} and LATHE_SEED.");
    OptionInfo& words = set.add("command", &command, msg("Command"),
                                msg("The program and its arguments, such as python train.py --rate "
                                    "{rate} --logs {run_dir}. No shell reads them."));
    words.required().kind = OptionInfo::Kind::Command;
    words.decidesResult = true;
    OptionInfo& named = set.add("parameters", &parameters, msg("Parameters"),
                                msg("The values of the command's placeholders, such as {rate}. "
                                    "Each has a key of its own, such as parameters.rate."));
    named.optional().kind = OptionInfo::Kind::Parameters;
    named.decidesResult = true;
    set.add("directory", &directory, msg("Working directory"),
            msg("Where the program runs. By default, the job file's folder."))
        .folder();
    OptionInfo& python = set.add(
        "environment", &environment, msg("Python environment"),
        msg("The folder of a virtual or a conda environment, on the workspace's machine. Its "
            "programs come first on the PATH."));
    python.optional().changeable().isPythonEnvironment = true;
    describeSidecarCheck(set, sidecar);
    compute.describeDevices(set);
    set.add("compute.gpus", &gpus, msg("GPUs"),
            msg("How many GPUs the run waits for. The program sees them in CUDA_VISIBLE_DEVICES."))
        .range(1, 1024)
        .changeable()
        .advanced();
    describeThreads(set, compute.threads);
    set.info("compute.threads").help =
        msg("The cores that it waits for on a CPU, and its OMP_NUM_THREADS. 0 takes every core.");
}

JobType CommandJob::type()
{
    return {
        .name = typeName,
        .title = msg("Your script"),
        .summary =
            msg("Runs any program, with the queue, sweeps, its log and the curves that it writes."),
        .mainFile = "command",
        .mainFileAdvice = msg(
            "The logs that it writes for TensorBoard, Lightning, a Trainer, MLflow or Weights & "
            "Biases become the run's curves. Stop sends it SIGTERM, and Resume runs it again."),
        .options = optionsOf<CommandJob>(),
        .prepare = prepareCommand,
        .takePath = takeScript,
        .run = runProgram,
        .runsUserProgram = true};
}

} // namespace lathe
