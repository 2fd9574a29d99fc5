#pragma once

#include "base/json.h"
#include "scheduler/worker_client.h"

namespace lathe {

/// The free space on the disk that has the path, or would have it once it is created.
std::uint64_t freeBytesAt(Path path);

/// The report on this machine that `lathe doctor --json` prints. It fetches nothing.
Json diagnoseMachine(const Path& workspace, WorkerClient& worker);

} // namespace lathe
