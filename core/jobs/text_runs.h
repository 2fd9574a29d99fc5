#pragma once

#include "runs/run_context.h"

// Runs the jobs that need no LibTorch. Each returns Finished, or throws Cancelled or Error.
namespace lathe {

using Executor = RunState (*)(RunContext&);

/// The function that runs `job`, or null for a job that needs LibTorch.
Executor textExecutorOf(const Job& job);

RunState buildCorpus(RunContext& run);
RunState trainAndMeasureTokenizer(RunContext& run);
RunState encodeCorpus(RunContext& run);
/// Runs a predict job whose model has learned merges.
RunState embedFile(RunContext& run);
/// Runs a command job. It may also return Stopped.
RunState runProgram(RunContext& run);

} // namespace lathe
