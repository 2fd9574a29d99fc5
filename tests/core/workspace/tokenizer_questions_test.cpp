#include "base/strings.h"
#include "support/scratch.h"
#include "text/unicode.h"
#include "workspace/api/tokenizer_questions.h"
#include "workspace/open_workspace.h"

#include <gtest/gtest.h>

#include <cmath>

namespace lathe {
namespace {

/// A unigram tokenizer with mixed case, many ties in length and score, and an added token, which
/// has no score.
std::string mixedUnigramJson(int words)
{
    const std::vector<std::string> stems{"low", "▁Low", "ÉCOLE", "école", "旋盤", "z"};
    Json vocabulary = Json::array({Json::array({"<unk>", 0.0})});
    for (int i = 0; i < words; ++i)
        vocabulary.push_back(
            Json::array({stems[i % stems.size()] + std::to_string(i * 7 % 101), -1.0 - i % 5}));
    const Json added{{"id", words + 1}, {"content", "<mask>"}, {"special", true}};
    return Json{{"added_tokens", Json::array({added})},
                {"model", {{"type", "Unigram"}, {"unk_id", 0}, {"vocab", vocabulary}}}}
        .dump();
}

bool isListedBefore(const VocabularyEntry& one, const VocabularyEntry& other,
                    const ListVocabulary& list)
{
    using Order = ListVocabulary::Order;
    if (list.order == Order::Score && std::isnan(one.score) != std::isnan(other.score))
        return std::isnan(other.score);
    const std::array<std::partial_ordering, 5> byOrder{
        one.id <=> other.id, one.text <=> other.text, one.piece <=> other.piece,
        characterCount(one.text) <=> characterCount(other.text), one.score <=> other.score};
    const std::partial_ordering order = byOrder.at(static_cast<std::size_t>(list.order));
    if (std::is_lt(order) || std::is_gt(order))
        return std::is_gt(order) == list.descending;
    return one.id < other.id;
}

/// Puts each matching entry at the position given by the number of matches that precede it.
TokenIds idsByBruteForce(const Inspector& inspector, const ListVocabulary& list)
{
    std::vector<VocabularyEntry> matches;
    for (const VocabularyEntry& entry : inspector.entries()) {
        if (std::to_string(entry.id) == list.search ||
            toLowerCase(entry.text + "\n" + entry.piece).find(toLowerCase(list.search)) !=
                std::string::npos)
            matches.push_back(entry);
    }
    TokenIds ids(matches.size());
    for (const VocabularyEntry& entry : matches)
        ids.at(std::ranges::count_if(matches, [&](const auto& other) {
            return isListedBefore(other, entry, list);
        })) = entry.id;
    return ids;
}

class TokenizerQuestions : public testing::Test {
protected:
    TokenIds idsOfAllPages(ListVocabulary list, std::size_t total) const
    {
        TokenIds ids;
        for (list.page = {0, 7}; list.page.first < total + 7; list.page.first += 7) {
            const Page<VocabularyEntry> page = workspace->inspect(list);
            EXPECT_EQ(page.total, total);
            EXPECT_LE(page.items.size(), 7U);
            for (const VocabularyEntry& entry : page.items)
                ids.push_back(entry.id);
        }
        return ids;
    }

    const test::Scratch scratch;
    const std::string location = scratch.write("tokenizer.json", mixedUnigramJson(60));
    const Inspector inspector{Tokenizer::load(location)};
    const std::shared_ptr<Workspace> workspace = openWorkspace(scratch / "workspace", {});
};

} // namespace

TEST_F(TokenizerQuestions, PagesOfTheVocabularyMatchABruteForceSearchAndSort)
{
    using enum ListVocabulary::Order;
    for (const char* search : {"", "LOW", " low", "▁", "École", "盤", "12", "absent"}) {
        for (const auto order : {Id, Text, Piece, Length, Score}) {
            for (const bool descending : {false, true}) {
                const ListVocabulary list{location, search, order, descending};
                const TokenIds expected = idsByBruteForce(inspector, list);
                EXPECT_EQ(expected.empty(), list.search == "absent");
                EXPECT_EQ(idsOfAllPages(list, expected.size()), expected)
                    << search << ", order " << static_cast<int>(order) << ", descending "
                    << descending;
            }
        }
    }
}

TEST_F(TokenizerQuestions, OpeningReadsTheFileAgain)
{
    const TokenizerFacts facts = workspace->inspect(OpenTokenizer{location});
    EXPECT_EQ(facts.kind, ModelKind::Unigram);
    EXPECT_EQ(facts.vocabularySize, 62U);
    EXPECT_FALSE(facts.merges);
    scratch.write("tokenizer.json", mixedUnigramJson(10));
    EXPECT_EQ(workspace->inspect(ListVocabulary{location}).total, 62U);
    EXPECT_EQ(workspace->inspect(OpenTokenizer{location}).vocabularySize, 12U);
    EXPECT_EQ(workspace->inspect(ListVocabulary{location}).total, 12U);
    EXPECT_EQ(test::refusal([&] { workspace->inspect(ListMergeSteps{location}); }),
              location + " has no learned merges.");
}

TEST_F(TokenizerQuestions, AnExplanationComesWithTheEntriesThatItUses)
{
    const std::string text = "low0z35?<mask>";
    const ExplainedText explained = workspace->inspect(ExplainText{{location}, text}).at(0);
    EXPECT_EQ(encoded(explained.explanation), encoded(inspector.explain(text)));
    for (const auto& pieces : {explained.explanation.tokens, explained.explanation.steps}) {
        for (const Piece& piece : pieces)
            EXPECT_EQ(explained.entries.at(piece.id).piece, inspector.entry(piece.id).piece);
    }
    EXPECT_LT(explained.entries.size(), 10U);
}

TEST_F(TokenizerQuestions, LinesAndFilesGetTheTokenizersOwnIds)
{
    const std::vector<std::string> lines{"low0z35", "", "z35?"};
    std::vector<TokenIds> expected(lines.size());
    std::ranges::transform(lines, expected.begin(), [&](const std::string& line) {
        return inspector.tokenizer().encode(line);
    });
    EXPECT_EQ(workspace->inspect(TokenizeLines{{location}, lines}), expected);

    const Path file = scratch.write("lines.txt", joined(lines, "\n"));
    const FileTokenCounts counted = workspace->inspect(CountFileTokens{{location}, file});
    EXPECT_EQ(counted.counts.at(0).sentences, 2);
    EXPECT_EQ(counted.counts.at(0).tokens, std::ssize(expected[0]) + std::ssize(expected[2]));
}

} // namespace lathe
