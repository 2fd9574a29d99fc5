#pragma once

#include "base/progress.h"
#include "system/process.h"

namespace lathe {

/// A virtual environment or a conda environment: a folder with bin/python.
bool isPythonEnvironment(const Path& folder);

/// The environments in `project`, in a folder above it, and where conda, pyenv, virtualenvwrapper,
/// Poetry and Pipenv keep theirs, in that order. The active one comes after the project's own.
std::vector<Path> findPythonEnvironments(const Path& project);

/// The environments that lie directly in a folder.
std::vector<Path> pythonEnvironmentsIn(const Path& folder);

/// Sets the variables that the environment's `activate` script would.
void activatePythonEnvironment(const Path& folder, Environment& variables);

/// What an interpreter can import.
struct PythonInstallation {
    std::string version;                         ///< "" if the interpreter does not answer
    std::map<std::string, std::string> packages; ///< each one's version, by name

    /// Asks the interpreter for its search path, and reads the packages' metadata there.
    static PythonInstallation of(const Path& interpreter, const Environment& variables,
                                 const Progress& progress);
};

} // namespace lathe
