#include "base/random.h"
#include "text/merge_tree.h"
#include "text/sentence_piece.h"

#include <gmock/gmock.h>
#include <protozero/pbf_writer.hpp>
#include <rapidcheck/gtest.h>

namespace lathe {
namespace {

Vocabulary vocabularyOf(const std::vector<std::string>& pieces)
{
    Vocabulary vocabulary;
    for (const std::string& piece : pieces)
        vocabulary.add(piece, vocabulary.size());
    return vocabulary;
}

std::string drawnText(Random& random, const std::vector<std::string>& letters, std::size_t most)
{
    std::string text;
    for (std::size_t count = 1 + random.below(most); count > 0; --count)
        text += letters[random.below(letters.size())];
    return text;
}

double bestScore(std::string_view text, const std::map<std::string, double>& scores)
{
    double best = text.empty() ? 0 : -1e9;
    for (const auto& [piece, score] : scores) {
        if (text.starts_with(piece))
            best = std::max(best, score + bestScore(text.substr(piece.size()), scores));
    }
    return best;
}

/// A unigram model with byte pieces, and the two switches that change how it decodes.
std::string modelFile(const std::vector<std::string>& pieces, bool prefix, bool squeeze)
{
    std::string bytes;
    protozero::pbf_writer model(bytes);
    const auto add = [&](const std::string& text, int use) {
        protozero::pbf_writer piece(model, 1);
        piece.add_string(1, text);
        piece.add_enum(3, use);
    };
    add("<unk>", 2);
    for (const std::string& piece : pieces)
        add(piece, 1);
    for (int byte = 0; byte < 256; ++byte)
        add({'<', '0', 'x', "0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16], '>'}, 6);
    protozero::pbf_writer(model, 2).add_bool(35, true);
    {
        protozero::pbf_writer normalizer(model, 3);
        normalizer.add_bool(3, prefix);
        normalizer.add_bool(4, squeeze);
    }
    return bytes;
}

} // namespace

RC_GTEST_PROP(Lattice, TheWinningPathIsTheBestOfAll, (std::int64_t seed))
{
    Random random{seed};
    const std::vector<std::string> letters{"a", "é", "山"};
    std::map<std::string, double> scores{{"a", -5}, {"é", -6}, {"山", -7}};
    for (int i = 0; i < 12; ++i)
        scores[drawnText(random, letters, 3)] = -1 - static_cast<double>(random.below(12));
    std::vector<std::string> pieces;
    UnigramOptions options;
    for (const auto& [piece, score] : scores) {
        pieces.push_back(piece);
        options.scores.push_back(score);
    }
    const Inspector inspector(Tokenizer({.model = makeUnigram(vocabularyOf(pieces), options)}));
    const std::string text = drawnText(random, letters, 9);
    double sum = 0;
    for (const Piece& edge : inspector.explain(text).steps)
        sum += edge.chosen ? edge.score : 0;
    RC_ASSERT(sum == bestScore(text, scores));
}

RC_GTEST_PROP(SentencePiece, TheCheapRoundTripAgreesWithDecode,
              (std::int64_t seed, bool prefix, bool squeeze))
{
    const std::vector<std::string> pieces{"▁", "a", "▁a", "▁▁", "a▁"};
    const SentencePiece model(modelFile(pieces, prefix, squeeze));
    Random random{seed};
    const TokenIds choices{0, 1, 2, 3, 4, 5, 6 + ' ', 6 + 'a'};
    for (int trial = 0; trial < 200; ++trial) {
        TokenIds ids(1 + random.below(4));
        std::ranges::generate(ids, [&] { return choices[random.below(choices.size())]; });
        const std::string decoded = model.decode(ids);
        for (const std::string& text :
             {decoded, " " + decoded, drawnText(random, {"a", " ", "▁"}, 3)})
            RC_ASSERT(model.restores(ids, text) == (decoded == text));
    }
}

TEST(MergeTree, StepsGoByRankAcrossWordsAndWaitForTheirHalves)
{
    const BpeOptions options{.merges = {{"ab", "c"}, {"c", "c"}, {"a", "b"}}};
    const Inspector inspector(
        Tokenizer({.splitters = {spaceSplitter()},
                   .model = makeBpe(vocabularyOf({"a", "b", "c", "ab", "abc", "cc"}), options)}));
    const MergeTree tree(inspector.explain("abc cc"));
    std::vector<std::string> steps(4);
    for (std::size_t step = 0; step < steps.size(); ++step) {
        for (const std::size_t node : tree.tokensAfter(step))
            steps[step] += inspector.entry(tree.nodes[node].piece.id).piece + "|";
    }
    EXPECT_THAT(steps, testing::ElementsAre("a|b|c|c|c|", "a|b|c|cc|", "ab|c|cc|", "abc|cc|"));
}

TEST(Disagreements, ARunOfSpacesCanBeCutInTwoWays)
{
    const auto cutWith = [](const char* piece) {
        return Inspector(Tokenizer({.model = makeUnigram(vocabularyOf({"a", piece}), {{-1, -1}})}))
            .explain("  a");
    };
    EXPECT_EQ(disagreements(cutWith(" "), cutWith("  ")), (std::vector{true, true, false}));
}

TEST(Disagreements, IgnoreCaseAccentsAndSpaces)
{
    const Inspector bert(Tokenizer(
        {.normalizers = {bertNormalizer({})},
         .splitters = {bertSplitter()},
         .model = makeWordPiece(vocabularyOf({"[UNK]", "cafe", "un", "##do", "it"}), {})}));
    const Inspector unigram(
        Tokenizer({.splitters = {metaspaceSplitter("▁", Prepend::Always, true)},
                   .model = makeUnigram(vocabularyOf({"▁Café", "▁undo", "▁it"}), {{-1, -1, -1}})}));
    const Explanation left = bert.explain("Café undo it");
    const Explanation right = unigram.explain("Café undo it");
    EXPECT_EQ(disagreements(left, right), (std::vector{false, true, true, false}));
    EXPECT_EQ(disagreements(right, left), (std::vector{false, true, false}));
}

} // namespace lathe
