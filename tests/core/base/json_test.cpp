#include "base/json.h"

#include "support/scratch.h"

#include <gmock/gmock.h>

namespace lathe {

TEST(Json, IsReadAsTheLibraryReadsIt)
{
    for (const char* text : {R"({"b": 1, "a": [2.5, {}, [], null, -3], "b": {"c": "\u00e9"}})",
                             "18446744073709551615", "[]", "true"})
        EXPECT_EQ(parseJson(text, "text").dump(), Json::parse(text).dump());
    for (const char* text : {"", "[1", "{} {}", "1e999"})
        EXPECT_THAT(test::refusal([&] { parseJson(text, "text"); }),
                    testing::StartsWith("text is not valid JSON: "));
}

TEST(Json, MayBeNestedUpToTheLimit)
{
    const auto refusalAt = [](std::size_t depth) {
        return test::refusal(
            [&] { parseJson(std::string(depth, '[') + "1" + std::string(depth, ']'), "text"); });
    };
    EXPECT_EQ(refusalAt(maxValueDepth), "");
    EXPECT_THAT(refusalAt(maxValueDepth + 1), testing::HasSubstr("more than 64 deep"));
}

} // namespace lathe
