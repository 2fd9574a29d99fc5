#include "jobs/command/program_setup.h"

#include "base/name_words.h"
#include "base/strings.h"
#include "options/command_words.h"
#include "runs/provenance/code_files.h"
#include "runs/provenance/launch_time_files.h"
#include "runs/provenance/provenance.h"
#include "system/gpus/gpus.h"
#include "system/projects/python_environments.h"

#include <fstream>
#include <unistd.h>

namespace lathe {
namespace {

/// Turns the queue's UUIDs in CUDA_VISIBLE_DEVICES into indices, which many programs require.
void numberVisibleGpus(Environment& variables)
{
    std::vector<std::string> ids = splitAt(environmentVariable("CUDA_VISIBLE_DEVICES"), ',');
    std::size_t found = 0;
    const GpuSurvey machine = surveyAllGpus();
    for (const Gpu& gpu : machine.gpus) {
        found += std::ranges::count(ids, gpu.id);
        std::ranges::replace(ids, gpu.id, std::to_string(gpu.number));
    }
    if (found == ids.size() && machine.hasPlainIndices) {
        variables["CUDA_DEVICE_ORDER"] = "PCI_BUS_ID";
        variables["CUDA_VISIBLE_DEVICES"] = joined(ids, ",");
    }
}

Environment programVariables(const CommandJob& job, const RunFolder& folder)
{
    Environment variables = job.variables();
    variables["LATHE_RUN_DIR"] = folder.path();
    variables["LATHE_OUTPUT_DIR"] = folder.output();
    variables["LATHE_SEED"] = std::to_string(job.run.seed);
    variables.try_emplace("PYTHONUNBUFFERED", "1");
    numberVisibleGpus(variables);
    if (job.compute.device == "cpu")
        variables["CUDA_VISIBLE_DEVICES"] = "";
    if (job.compute.threads > 0)
        variables["OMP_NUM_THREADS"] = std::to_string(job.compute.threads);
    return variables;
}

/// The Python that runs `program`. For a shell script or another program, that is a guess: the
/// one on the PATH. "" if there is none.
Path interpreterOf(const CommandJob& job, const Path& program)
{
    const auto isPython = [](const Path& path) {
        return path.filename().native().starts_with("python");
    };
    if (isPython(program))
        return program;
    std::string line(256, '\0');
    std::ifstream(program).getline(line.data(), std::ssize(line));
    if (Path named = splitAt(line.c_str() + 2, ' ').front();
        line.starts_with("#!/") && isPython(named))
        return named;
    if (isListed(program.filename().native(), "uv poetry pdm") &&
        isPythonEnvironment(job.directory / ".venv"))
        return job.directory / ".venv/bin/python";
    try {
        return job.findProgram("python3");
    } catch (const InputError&) {
        return {};
    }
}

void logChangedPackages(const Json& before, const Json& now, const RunContext& run)
{
    std::vector<std::string> changes;
    for (const auto& [name, version] : before.items()) {
        if (now.value(name, Json()) != version)
            changes.push_back(name + " " + dumpJson(version) + " is now " +
                              dumpJson(now.value(name, Json())));
    }
    if (!changes.empty())
        run.log("Warning: packages have changed since the last launch: " + joined(changes, ", ") +
                ".");
}

/// Records the command and its packages.
void recordProgram(const CommandJob& job, const ProgramSetup& setup, const RunContext& run)
{
    const Path interpreter = interpreterOf(job, setup.words.front());
    const PythonInstallation python =
        pathExists(interpreter)
            ? PythonInstallation::of(interpreter, setup.variables, run.cancellable())
            : PythonInstallation();
    const Provenance provenance(run.folder());
    const std::vector<std::string> shown = job.shownWords(run.folder().path(), setup.words.front());
    logChangedPackages(provenance.record()["packages"], python.packages, run);
    provenance.update({{"command", shown},
                       {"packages", python.packages},
                       {"python", python.version.empty() ? Json()
                                                         : Json{{"path", interpreter.string()},
                                                                {"version", python.version}}}});
    run.log("Running " + commandLine(shown));
}

/// A library's path as LD_PRELOAD can take it.
Path preloadedPathOf(const Path& library, ProgramSetup& setup)
{
    // LD_PRELOAD is cut at these characters.
    if (library.native().find_first_of(" :") == std::string::npos)
        return library;
    return "/proc/" + std::to_string(getpid()) + "/fd/" +
           std::to_string(setup.libraries.emplace_back(File::openToRead(library)).descriptor());
}

void captureLogs(ProgramSetup& setup, const RunContext& run)
{
    const Path library = siblingProgram("lathe-capture.so");
    if (!pathExists(library))
        return run.log("Warning: " + library.string() +
                       " is missing, so only event files in the run's folder become its curves.");
    for (const auto& [name, value] :
         FoundLogs(run.folder().path())
             .environmentFor(run.launchNumber(), preloadedPathOf(library, setup)))
        setup.variables[name] = value;
}

void useCodeOfLaunch(const LaunchTimeFiles& code, ProgramSetup& setup, const RunContext& run)
{
    std::vector<std::string> changed;
    std::vector<std::string> data;
    for (const std::string& name : code.changedFiles())
        (mayBeOutput(name) ? data : changed).push_back(name);
    if (!data.empty())
        run.log("Data that is read as it is now, and differs from the snapshot: " +
                quotedList(data).english() + ".");
    if (changed.empty())
        return;
    const Path library = siblingProgram("lathe-redirect.so");
    File::openToRead(library); // without it, the program would execute the present code
    code.unpack(changed);
    setup.variables["LATHE_LAUNCH_TIME_FILES"] =
        std::filesystem::canonical(run.folder().launchTimeFiles());
    std::string& preloaded = setup.variables["LD_PRELOAD"];
    preloaded = preloadedPathOf(library, setup).string() + ":" + preloaded;
    run.log("The project has changed since the launch, in " + quotedList(changed).english() +
            ". The program gets those files as they were, unless it runs in a container or is "
            "linked statically.");
}

} // namespace

ProgramSetup ProgramSetup::of(const CommandJob& job, const RunContext& run)
{
    const RunFolder& folder = run.folder();
    CheckReport unused;
    ProgramSetup setup{job.wordsFor(folder.path(), unused), job.directory,
                       programVariables(job, folder)};
    recordProgram(job, setup, run);
    if (pathExists(folder.launchTimeFiles()))
        throw InputError(msg("%1 has files from an earlier launch. Move or delete them.",
                             folder.launchTimeFiles()));
    const LaunchTimeFiles code(folder, job.directory);
    setup.codeSecrets = code.secrets();
    setup.variables["PWD"] = setup.directory;
    captureLogs(setup, run);
    useCodeOfLaunch(code, setup, run);
    return setup;
}

void ProgramSetup::exec() const
{
    clearenv();
    for (const auto& [name, value] : variables)
        setenv(name.c_str(), value.c_str(), 1);
    if (chdir(directory.c_str()) != 0)
        throw systemError("Cannot enter", directory);
    replaceProcess(words);
}

} // namespace lathe
