#pragma once

#include "runs/worker_process.h"
#include "scheduler/slurm/slurm_submission.h"

namespace lathe {

/// Runs each rank of the run as a task of one srun, and waits until they have ended. It passes stop
/// requests and stopSignals() on. `isOver` ends them from outside. Call it in the batch step.
Outcome watchSlurmTasks(const SlurmSubmission& submission, const SlurmPrograms& programs,
                        const std::function<bool()>& isOver);

/// Supervises the one rank that Slurm's variables name. It talks to watchSlurmTasks() over its
/// standard input and output, which srun carries between the nodes.
void superviseSlurmTask(const SlurmSubmission& submission);

/// A whole number in one of Slurm's variables, or `fallback` if that has none.
std::int64_t slurmVariable(const char* name, std::int64_t fallback);
/// The number of tasks on a node, from a list such as "2(x3),1". 0 if the list has no such node.
int tasksOnNode(const std::string& list, std::int64_t node);

} // namespace lathe
