#include "system/projects/python_environments.h"

#include "base/json.h"
#include "base/strings.h"
#include "system/projects/program_output.h"
#include "system/projects/project_files.h"

#include <fstream>

namespace lathe {
namespace {

std::vector<Path> sortedEntriesOf(const Path& folder)
{
    std::vector<Path> entries;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing))
        entries.push_back(entry.path());
    std::ranges::sort(entries);
    return entries;
}

/// Adds the package that a .dist-info or .egg-info describes, unless an earlier folder has it.
void addPackage(const Path& metadata, PythonInstallation& python)
{
    std::ifstream lines(metadata /
                        (metadata.extension() == ".dist-info" ? "METADATA" : "PKG-INFO"));
    std::map<std::string, std::string> fields;
    for (std::string line; std::getline(lines, line) && !trimmed(line).empty();) {
        if (const std::size_t colon = line.find(':'); colon != line.npos)
            fields.try_emplace(line.substr(0, colon), trimmed(line.substr(colon + 1)));
    }
    if (!fields["Name"].empty())
        python.packages.try_emplace(fields["Name"], fields["Version"]);
}

} // namespace

bool isPythonEnvironment(const Path& folder)
{
    return pathExists(folder / "bin/python");
}

std::vector<Path> pythonEnvironmentsIn(const Path& folder)
{
    std::vector<Path> found = sortedEntriesOf(folder);
    std::erase_if(found, [](const Path& each) { return !isPythonEnvironment(each); });
    return found;
}

std::vector<Path> findPythonEnvironments(const Path& project)
{
    const Path home = resolvePath("~", "/");
    std::vector<Path> places;
    const auto addAllIn = [&](const Path& folder) {
        std::ranges::copy(pythonEnvironmentsIn(folder), std::back_inserter(places));
    };
    for (Path folder = project; folder.has_relative_path() && !holdsHomeFolder(folder);
         folder = folder.parent_path()) {
        addAllIn(folder);
        if (pathExists(folder / ".git") || folder == project.parent_path())
            break;
    }
    for (const char* active : {"VIRTUAL_ENV", "CONDA_PREFIX"})
        places.emplace_back(environmentVariable(active));
    std::ifstream registered(home / ".conda/environments.txt");
    for (std::string line; std::getline(registered, line);)
        places.emplace_back(line);
    addAllIn(home);
    for (const char* folder :
         {"miniconda3/envs", "anaconda3/envs", "miniforge3/envs", "micromamba/envs", ".conda/envs",
          ".pyenv/versions", ".virtualenvs", ".venvs", "venvs", "envs",
          ".cache/pypoetry/virtualenvs", ".local/share/virtualenvs"})
        addAllIn(home / folder);
    std::vector<Path> found;
    for (const Path& place : places) {
        if (place.is_absolute() && isPythonEnvironment(place) &&
            std::ranges::count(found, place) == 0)
            found.push_back(place);
    }
    return found;
}

void activatePythonEnvironment(const Path& folder, Environment& variables)
{
    variables["PATH"] = (folder / "bin").string() + ":" + variables["PATH"];
    variables.erase("PYTHONHOME");
    variables.erase("VIRTUAL_ENV");
    variables[pathExists(folder / "conda-meta") ? "CONDA_PREFIX" : "VIRTUAL_ENV"] = folder;
}

PythonInstallation PythonInstallation::of(const Path& interpreter, const Environment& variables,
                                          const Progress& progress)
{
    // It imports nothing, since a module of the project could have the same name.
    const ProgramOutput output = outputOf(
        {interpreter, "-c",
         R"(import sys; print("\n".join(["", "version " + sys.version.split()[0]] + sys.path)))"},
        variables, {.bytes = 1'000'000, .seconds = 30}, progress);
    PythonInstallation python;
    for (const std::string& line : splitAt(output.status == 0 ? output.text : "", '\n')) {
        if (line.starts_with("version "))
            python.version = line.substr(line.find(' ') + 1);
        if (python.version.empty() || !line.starts_with('/'))
            continue;
        for (const Path& entry : sortedEntriesOf(line)) {
            if (entry.extension() == ".dist-info" || entry.extension() == ".egg-info")
                addPackage(entry, python);
        }
    }
    return python;
}

} // namespace lathe
