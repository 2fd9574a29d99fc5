#pragma once

#include "workspace/worker_client.h"
#include "workspace/workspace.h"

namespace lathe {

ClassResults readClassResults(const RunFolder& run, const std::string& split);
RowForm readRowForm(const RunFolder& run);
RowAnswer tryRowWith(WorkerClient& worker, const RunFolder& run,
                     const std::vector<std::string>& cells);

} // namespace lathe
