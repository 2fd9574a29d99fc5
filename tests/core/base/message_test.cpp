#include "base/strings.h"
#include "base/wire/wire.h"

#include <gtest/gtest.h>

namespace lathe {

TEST(Message, ArgumentsAreTextAndNeverPlaces)
{
    EXPECT_EQ(msg("%2 then %1, 100% of %1.", "%2", Path("%1")).english(),
              "%1 then %2, 100% of %2.");
    EXPECT_EQ(sentences({verbatim("%2"), {}, countOf(1, "row"), countOf(2, "row")}).english(),
              "%2 1 row 2 rows");
    EXPECT_TRUE(commaList({{}, {}}).empty());
}

TEST(Message, OnlyKeysAreTranslated)
{
    const auto translate = [](const std::string& key) { return "<" + key + ">"; };
    const auto append = [](std::string& text, std::string_view piece) { text += piece; };
    EXPECT_EQ(msg("%1 has %2", "a", countOf(2, "row")).rendered(translate, append),
              "<a has <2 rows>>");
}

TEST(Message, SurvivesStorageAndTheWire)
{
    const Message message = sentences({msg("%1 has %2.", "a", countOf(2, "row")), msg("Fix it.")});
    EXPECT_EQ(messageFromJson(parseJson(dumpJson(messageAsJson(message)), "test")), message);
    EXPECT_EQ(decoded<Message>(encoded(message.pointingAt("data.train"))).option(), "data.train");
    EXPECT_EQ(decoded<Message>(encoded(message)), message);
}

TEST(Message, AMaskedSecretIsInNoArgument)
{
    const auto mask = [](const std::string& text) { return replaced(text, "key=abc", "***"); };
    const Message inside = msg("It ran %1.", "x key=abc").edited(mask);
    EXPECT_EQ(inside, msg("It ran %1.", "x ***"));
    const Message across = msg("It ran key=%1.", "abc").edited(mask);
    EXPECT_EQ(across, verbatim("It ran ***."));
}

} // namespace lathe
