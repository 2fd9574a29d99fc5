#include "jobs/command/program_setup.h"

#include "base/name_words.h"
#include "base/strings.h"
#include "options/command_words.h"
#include "runs/provenance/project_copy.h"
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

/// Records the command and its packages, and returns the folders that its Python imports from.
std::vector<Path> recordProgram(const CommandJob& job, const ProgramSetup& setup,
                                const RunContext& run)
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
    return python.importFolders;
}

/// Points the program at the copy wherever it would find the project's code.
void moveIntoCopy(ProgramSetup& setup, const ProjectCopy& copy,
                  const std::vector<Path>& importFolders)
{
    setup.directory = copy.placeOf(setup.directory);
    for (std::string& word : setup.words) {
        const std::size_t start = word.starts_with('/') ? 0 : word.find('=') + 1;
        word = word.substr(0, start) + copy.placeOf(word.substr(start)).string();
    }
    std::vector<std::string> search;
    for (const Path& folder : importFolders) {
        if (const Path place = copy.placeOf(folder); place != folder)
            search.push_back(place);
    }
    if (const std::string given = environmentVariable("PYTHONPATH"); !given.empty())
        search.push_back(given);
    if (!search.empty())
        setup.variables["PYTHONPATH"] = joined(search, ":");
}

void captureLogs(ProgramSetup& setup, const RunContext& run)
{
    Path library = siblingProgram("lathe-capture.so");
    if (!pathExists(library))
        return run.log("Warning: " + library.string() +
                       " is missing, so only event files in the run's folder become its curves.");
    // LD_PRELOAD is cut at these characters.
    if (library.native().find_first_of(" :") != std::string::npos)
        library = "/proc/" + std::to_string(getpid()) + "/fd/" +
                  std::to_string(setup.library.emplace(File::openToRead(library)).descriptor());
    for (const auto& [name, value] :
         FoundLogs(run.folder().path()).environmentFor(run.launchNumber(), library))
        setup.variables[name] = value;
}

} // namespace

ProgramSetup ProgramSetup::of(const CommandJob& job, const RunContext& run)
{
    const RunFolder& folder = run.folder();
    CheckReport unused;
    ProgramSetup setup{job.wordsFor(folder.path(), unused), job.directory,
                       programVariables(job, folder)};
    const std::vector<Path> importFolders = recordProgram(job, setup, run);
    if (ProjectCopy::isInUse(folder))
        throw InputError(msg("%1 has files from an earlier launch that could not be moved into the "
                             "project. Move or delete them.",
                             folder.projectCopy()));
    const ProjectCopy copy(folder, job.directory);
    if (const std::vector<std::string> changed = copy.changedFiles(); !changed.empty()) {
        copy.create();
        moveIntoCopy(setup, copy, importFolders);
        run.log("The project has changed since the launch, in " + quotedList(changed).english() +
                ". The program runs in " + setup.directory.string() + ", with the code as it was.");
    }
    setup.codeSecrets = copy.secrets();
    setup.variables["PWD"] = setup.directory;
    captureLogs(setup, run);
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
