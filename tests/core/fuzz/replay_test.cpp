#include "fuzz/targets.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace lathe::fuzz {

TEST(Fuzzing, EachTargetTakesItsSeeds)
{
    const test::Scratch scratch;
    for (const Target& target : allTargets()) {
        for (const std::string& seed : target.seeds)
            EXPECT_EQ(test::refusal([&] { target.parse(seed, scratch); }), "") << target.name;
    }
}

TEST(Fuzzing, WhatWasFoundIsTakenOrRefused)
{
    const test::Scratch scratch;
    const std::vector<Target> targets = allTargets();
    for (const auto& folder : std::filesystem::directory_iterator(LATHE_FINDINGS)) {
        const auto target =
            std::ranges::find(targets, folder.path().filename().string(), &Target::name);
        ASSERT_NE(target, targets.end()) << folder;
        for (const auto& file : std::filesystem::directory_iterator(folder))
            EXPECT_NO_THROW(accepts(*target, readFile(file), scratch)) << file;
    }
}

} // namespace lathe::fuzz
