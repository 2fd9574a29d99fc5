#pragma once

#include "workspace/worker_client.h"
#include "workspace/workspace.h"

namespace lathe {

SplitResults readSplitResults(const RunFolder& run, const std::string& split);

TrialAnswer tryPairWith(WorkerClient& worker, const RunFolder& run,
                        const std::vector<std::string>& left,
                        const std::vector<std::string>& right);

} // namespace lathe
