#include "support/scratch.h"
#include "system/gpus/cuda_builds.h"

#include <gtest/gtest.h>

namespace lathe {

TEST(Gpus, OnlyADisplayControllerByNvidiaCountsAsACard)
{
    const test::Scratch scratch;
    const auto add = [&](const std::string& name, const char* vendor, const char* kind) {
        createFolders(scratch.path() / name);
        scratch.write(name + "/vendor", vendor);
        scratch.write(name + "/class", kind);
    };
    add("intel-graphics", "0x8086\n", "0x030000\n");
    add("nvidia-audio", "0x10de\n", "0x040300\n");
    EXPECT_FALSE(listsNvidiaCard(scratch.path()));
    EXPECT_FALSE(listsNvidiaCard(scratch.path() / "missing"));
    add("nvidia-3d", "0x10de\n", "0x030200\n");
    EXPECT_TRUE(listsNvidiaCard(scratch.path()));
}

TEST(Gpus, ForwardCompatibilityLetsAnOldDriverServeANewBuild)
{
    const CudaBuild* build = CudaBuild::named("13.0");
    ASSERT_NE(build, nullptr);
    const Gpu gpu{.capability = 90};
    EXPECT_FALSE(build->obstacleFor(gpu, {.driver = "535.1", .cudaMajor = 12}).empty());
    EXPECT_TRUE(build->obstacleFor(gpu, {.driver = "535.1", .cudaMajor = 13}).empty());
}

} // namespace lathe
