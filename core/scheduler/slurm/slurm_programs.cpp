#include "scheduler/slurm/slurm_programs.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/name_words.h"
#include "base/strings.h"
#include "options/scheduler_options.h"
#include "system/machine.h"

#include <csignal>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

constexpr double secondsForSlurmProgram = 30;

Path programOnPath(const std::string& name)
{
    for (const std::string& folder : splitAt(environmentVariable("PATH"), ':')) {
        if (Path file = Path(folder) / name; file.is_absolute() && access(file.c_str(), X_OK) == 0)
            return file;
    }
    return {};
}

/// A job's own SLURM_ variables would pass its size on to another job, and a user's SQUEUE_ ones
/// would hide jobs. SBATCH_ACCOUNT and its like are defaults that users and sites rely on.
bool misleadsSlurm(const std::string& variable)
{
    if (isListed(variable, "SLURM_CONF SLURM_CONF_SERVER SLURM_JWT SLURM_MPI_TYPE"))
        return false;
    return isListed(variable.substr(0, variable.find('_')), "SLURM SQUEUE SCANCEL SINFO SACCT") ||
           isListed(variable, "SBATCH_ARRAY_INX SBATCH_CLUSTERS SBATCH_CONTAINER SBATCH_WAIT");
}

std::string writtenTo(const Descriptor& file)
{
    std::string text(std::max<off_t>(lseek(file.number(), 0, SEEK_END), 0), '\0');
    text.resize(std::max<ssize_t>(pread(file.number(), text.data(), text.size(), 0), 0));
    return text;
}

std::string errorsOnOneLine(const std::string& errors, const std::string& program)
{
    std::vector<std::string> lines;
    for (const std::string& line : splitAt(errors.substr(0, 2000), '\n')) {
        std::string_view rest = trimmed(line);
        for (const std::string& prefix : {program + ": ", std::string("error: ")})
            rest.remove_prefix(rest.starts_with(prefix) ? prefix.size() : 0);
        if (rest.ends_with('.'))
            rest.remove_suffix(1);
        if (!rest.empty())
            lines.push_back(printable(rest));
    }
    return joined(lines, "; ");
}

} // namespace

SlurmPrograms SlurmPrograms::find()
{
    const Path sbatch = programOnPath("sbatch");
    if (sbatch.empty())
        throw InputError(msg("compute.scheduler is slurm, but %1 has no sbatch on the PATH. Use a "
                             "workspace on the cluster's login node, and put Slurm's programs on "
                             "the PATH there.",
                             hostName()),
                         schedulerKey);
    return {sbatch.parent_path(), environmentVariable("SLURM_CONF")};
}

Path SlurmPrograms::pathOf(const std::string& name) const
{
    const Path onPath = pathExists(folder / name) ? Path() : programOnPath(name);
    return onPath.empty() ? folder / name : onPath;
}

SlurmReply SlurmPrograms::run(std::vector<std::string> words, Environment environment,
                              int lock) const
{
    std::erase_if(environment, [](const auto& entry) { return misleadsSlurm(entry.first); });
    if (!configuration.empty())
        environment["SLURM_CONF"] = configuration;
    const std::string name = std::exchange(words.front(), pathOf(words.front()));
    const Descriptor output(memfd_create("output", MFD_CLOEXEC));
    const Descriptor errors(memfd_create("errors", MFD_CLOEXEC));
    std::map<int, int> descriptors{{STDOUT_FILENO, output.number()},
                                   {STDERR_FILENO, errors.number()}};
    if (lock >= 0)
        descriptors[STDERR_FILENO + 1] = lock;
    try {
        ChildProcess program(words, descriptors, environment);
        for (const Stopwatch waited; !program.hasEnded();
             std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
            if (waited.seconds() > secondsForSlurmProgram) {
                program.signalGroup(SIGKILL);
                return {.timedOut = true, .errors = name + " did not answer"};
            }
        }
        const ChildProcess::Exit exit = program.wait();
        return {exit.status == 0 && exit.signal == 0, false, writtenTo(output),
                errorsOnOneLine(writtenTo(errors), name)};
    } catch (const Error& error) {
        return {.errors = error.what()};
    }
}

} // namespace lathe
