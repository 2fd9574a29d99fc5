#include "engine/runtime.h"

#include "base/strings.h"
#include "base/version.h"
#include "engine/engine.h"

// What a run's log and checkpoints record about a Runtime. Those files are always in English.

namespace lathe {
namespace {

std::string backendName(const Ranks& ranks)
{
    if (ranks.usesNccl())
        return "NCCL";
    const Message& obstacle = ranks.ncclObstacle();
    return obstacle.empty() ? "Gloo" : "Gloo (not NCCL: " + obstacle.english() + ")";
}

} // namespace

Json Runtime::setting() const
{
    return {{"build", latheVersion() + " on LibTorch " + libTorchVersion()},
            {"device", deviceName},
            {"ranks", ranks.count()},
            {"precision", precisionName(precision)},
            {"threads", device.is_cpu() ? threads : 0},
            {"scoring batch", evalBatch},
            {"deterministic", deterministic},
            {"flash attention", flashAttention}};
}

std::string Runtime::exactness(const Json& settingBefore, const Json& settingNow) const
{
    std::vector<std::string> reasons;
    for (const auto& [name, value] : settingNow.items()) {
        if (const Json old = settingBefore.value(name, Json()); old != value)
            reasons.push_back(name + " changed from " + old.dump() + " to " + value.dump());
    }
    if (!deterministic)
        reasons.emplace_back("compute.deterministic is off");
    return reasons.empty() ? ", exactly."
                           : ". This is equivalent, not exact: " + joined(reasons, "; ") + ".";
}

std::string Runtime::describe() const
{
    return deviceName + " in " + precisionName(precision) +
           (device.is_cpu() ? " with " + countOf(threads, "thread").english() : "") +
           (ranks.count() > 1
                ? ", as " + countOf(ranks.count(), "rank").english() + " over " + backendName(ranks)
                : "");
}

} // namespace lathe
