#pragma once

#include "system/process.h"

namespace lathe {

/// How one of Slurm's programs ended, and what it printed.
struct SlurmReply {
    bool succeeded = false;
    bool timedOut = false;
    std::string output;
    std::string errors; ///< on one line
};

/// The programs of one Slurm cluster, such as sbatch and squeue.
struct SlurmPrograms {
    Path folder;
    std::string configuration; ///< SLURM_CONF, or ""

    /// Those on this process's PATH. Throws InputError when sbatch is not there.
    static SlurmPrograms find();

    /// The path of the program `name`, from `folder` or else from the PATH.
    Path pathOf(const std::string& name) const;
    /// Runs a program, and kills it if it has not ended after half a minute. It gets `environment`
    /// without the variables that would filter its answer or tie it to another job, and it shares
    /// `lock` unless that is -1. A program that cannot be started is a failed reply.
    SlurmReply run(std::vector<std::string> words, Environment environment = currentEnvironment(),
                   int lock = -1) const;

    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the generated comparison with 0 for a pointer
    auto operator<=>(const SlurmPrograms&) const = default;
};

} // namespace lathe
