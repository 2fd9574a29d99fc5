#include "text/added_tokens.h"

#include "base/random.h"

#include <gtest/gtest.h>

namespace lathe {

TEST(AddedTokens, TheLongestThatStartsTheTextIsFound)
{
    Random random{1};
    const auto word = [&] {
        std::string letters(1 + random.below(4), ' ');
        for (char& letter : letters)
            letter = "ab\xC3"[random.below(3)];
        return letters;
    };
    for (int round = 0; round < 2000; ++round) {
        const std::string text = word();
        AddedTokenFinder finder;
        AddedToken longest{.id = -1};
        for (TokenId id = 0; id < 12; ++id) {
            const AddedToken token{word(), id};
            finder.add(token);
            if (text.starts_with(token.text) && token.text.size() > longest.text.size())
                longest = token;
        }
        TokenIds ids;
        finder.split(text, ids, [&](std::string_view) { ids.push_back(-1); });
        ASSERT_EQ(ids.front(), longest.id);
    }
}

} // namespace lathe
