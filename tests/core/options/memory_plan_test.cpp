#include "options/memory_plan.h"
#include "options/shared_options.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace lathe {

RC_GTEST_PROP(MemoryPlan, FitsWheneverAnyPassesDoAndStaysWholeWhenThereIsRoom, ())
{
    const auto batch = *rc::gen::inRange<std::int64_t>(1, 300);
    const TrainingDevice device{true, "bf16", *rc::gen::inRange<std::int64_t>(1, 5),
                                *rc::gen::inRange<std::uint64_t>(900, 9000)};
    const auto bytes = [&](const TrainingDevice& on, const PassOptions& passes) -> std::uint64_t {
        const std::int64_t rows = std::min(passes.microBatch, (batch + on.ranks - 1) / on.ranks);
        return 1000 + rows * (passes.checkpointing ? 10 : 70);
    };
    const MemoryPlan plan = MemoryPlan::make({bytes, batch, 100}, {}, device);
    RC_ASSERT(plan.fits == (bytes(device, {1, true}) <= device.bytes));
    RC_ASSERT(plan.bytes == bytes(device, plan.passes));
    RC_ASSERT(plan.passes.microBatch >= 1 && plan.passes.microBatch <= batch);
    if (bytes(device, {batch}) * 10 <= device.bytes * 9)
        RC_ASSERT(plan.passes == PassOptions{batch});
}

} // namespace lathe
