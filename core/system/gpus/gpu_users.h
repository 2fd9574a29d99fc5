#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace lathe {

/// The memory that one user's processes hold on a GPU.
struct GpuUser {
    std::string name; ///< "" for processes whose owner cannot be told
    bool isThisUser = false;
    std::uint64_t bytes = 0; ///< 0 if the driver does not say
};

/// Who has processes on the GPU with that Gpu::id, the largest holder first.
std::vector<GpuUser> gpuUsers(const std::string& id);

/// The memory that those processes hold on the GPU. Nothing if the driver cannot tell them from the
/// others that use it, as in a container, where it reports the host's process ids.
std::optional<std::uint64_t> gpuBytesOf(const std::string& id, const std::set<int>& processes);

} // namespace lathe
