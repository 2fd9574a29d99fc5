#pragma once

#include <string>
#include <vector>

namespace lathe {

/// Something that a server could not fetch for itself, and that the desktop can send instead.
struct Dependency {
    enum class Kind { HubModel, HubTokenizer, LibTorch, LibTorchWithCuda };

    Kind kind = Kind::HubModel;
    std::string name;     ///< on the hub, or the version of CUDA that LibTorch is built for
    std::string revision; ///< the hub's branch, tag or commit, or LibTorch's VERSION-MACHINE

    bool operator==(const Dependency&) const = default;
};

/// Collects what the calling thread fails to fetch while this object exists. lathe serve makes one
/// for each request, so that a failure can tell the desktop what to send.
class MissingDependencies {
public:
    MissingDependencies();
    ~MissingDependencies();
    MissingDependencies(const MissingDependencies&) = delete;
    MissingDependencies& operator=(const MissingDependencies&) = delete;

    /// Whether this thread works for a desktop, which makes long retries of a fetch pointless.
    static bool areCollected();
    /// Call it just before throwing the fetch's error. It does nothing unless areCollected().
    static void add(const Dependency& dependency);

    const std::vector<Dependency>& all() const { return m_all; }

private:
    std::vector<Dependency> m_all;
};

} // namespace lathe
