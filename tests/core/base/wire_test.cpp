#include "base/wire/page.h"
#include "base/wire/wire.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace lathe {
namespace {

struct WireSample {
    enum class Colour { Red, Blue };

    std::string text;
    std::vector<std::int64_t> numbers;
    std::optional<std::vector<std::string>> words;
    std::map<std::string, std::pair<bool, std::uint16_t>> table;
    std::vector<bool> flags;
    Colour colour = Colour::Red;

    bool operator==(const WireSample&) const = default;
};

WireSample arbitrarySample()
{
    WireSample sample{*rc::gen::arbitrary<std::string>(),
                      *rc::gen::arbitrary<std::vector<std::int64_t>>()};
    if (*rc::gen::arbitrary<bool>())
        sample.words = *rc::gen::arbitrary<std::vector<std::string>>();
    sample.table = *rc::gen::arbitrary<decltype(sample.table)>();
    sample.flags = *rc::gen::arbitrary<std::vector<bool>>();
    sample.colour = *rc::gen::element(WireSample::Colour::Red, WireSample::Colour::Blue);
    return sample;
}

} // namespace

RC_GTEST_PROP(Wire, EveryFieldOfAStructComesBack, ())
{
    const WireSample sample = arbitrarySample();
    RC_ASSERT(decoded<WireSample>(encoded(sample)) == sample);
}

RC_GTEST_PROP(Wire, BytesThatEndEarlyOrLateAreRefused, ())
{
    const std::string bytes = encoded(arbitrarySample());
    const std::size_t kept = *rc::gen::inRange<std::size_t>(0, bytes.size());
    RC_ASSERT_THROWS_AS(decoded<WireSample>(bytes.substr(0, kept)), Error);
    RC_ASSERT_THROWS_AS(decoded<WireSample>(bytes + "x"), Error);
}

TEST(Wire, JsonKeepsItsOrderItsTypesAndWhatTextWouldLose)
{
    const Json value{
        {"z", {1, -1, 1.0, UINT64_MAX, nullptr, true}}, {"a", "\xFF"}, {"o", Json::object()}};
    const auto back = decoded<Json>(encoded(value));
    EXPECT_EQ(back, value);
    EXPECT_EQ(dumpJson(back), dumpJson(value));
    EXPECT_TRUE(std::isnan(decoded<Json>(encoded(Json(NAN))).get<double>()));
}

TEST(Wire, AHugeLengthOrDepthIsRefusedBeforeItCostsAnything)
{
    EXPECT_THROW(decoded<std::vector<double>>("\xFF\xFF\xFF\xFF\xFF\x0F"), Error);
    std::string nested;
    for (int depth = 0; depth < 100'000; ++depth)
        nested += encoded(Json::value_t::array) + "\x01";
    EXPECT_THROW(decoded<Json>(nested), Error);
}

TEST(Page, HoldsTheWantedItemsAndNeverMoreThanTheLimit)
{
    const std::vector<int> all(PageRequest::mostItems + 5, 7);
    EXPECT_EQ(pageOf(all, {0, UINT64_MAX}).items.size(), PageRequest::mostItems);
    EXPECT_EQ(pageOf(all, {PageRequest::mostItems + 3, 10}).items, (std::vector{7, 7}));
    EXPECT_EQ(pageOf(all, {UINT64_MAX, 10}).items.size(), 0U);
    EXPECT_EQ(pageOf(all, {3, 0}).total, all.size());
}

} // namespace lathe
