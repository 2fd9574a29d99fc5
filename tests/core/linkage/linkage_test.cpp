#include "base/random.h"
#include "linkage/decisions/assignment.h"
#include "linkage/decisions/clustering.h"
#include "linkage/records/column_values.h"
#include "linkage/records/normal_form.h"
#include "linkage/scores/logistic_regression.h"
#include "linkage/search/candidate_pairs.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

namespace lathe {
namespace {

std::string drawnWord(int longest)
{
    std::string word(*rc::gen::inRange(0, longest + 1), ' ');
    for (char& letter : word)
        letter = *rc::gen::elementOf(std::string("abc"));
    return word;
}

int editDistanceByTable(const std::string& one, const std::string& other)
{
    std::vector table(one.size() + 1, std::vector<int>(other.size() + 1));
    for (std::size_t i = 0; i <= one.size(); ++i) {
        for (std::size_t j = 0; j <= other.size(); ++j) {
            int& cell = table[i][j] = static_cast<int>(i + j);
            if (i > 0 && j > 0)
                cell = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                                 table[i - 1][j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
                cell = std::min(cell, table[i - 2][j - 2] + 1);
        }
    }
    return table.back().back();
}

ComparedRecords recordsOfTexts(const std::vector<std::string>& texts, std::size_t leftCount)
{
    SavedColumn saved;
    for (const std::string& text : texts)
        saved.add(text);
    std::vector<ComparedColumn> columns;
    columns.push_back(comparedColumn({&saved}, {ValueKind::Text, {DateOrder::Unseen}}, {}));
    return {std::move(columns), leftCount, {}};
}

/// Each pair's probability, by summing over every set of pairs that the relation allows.
std::vector<double> marginalsByEnumeration(const std::vector<RecordPair>& pairs,
                                           const std::vector<float>& logits, Relation relation)
{
    std::vector<double> marginals(pairs.size());
    double total = 0;
    for (unsigned chosen = 0; chosen < 1U << pairs.size(); ++chosen) {
        std::set<RecordIndex> taken;
        double weight = 1;
        for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
            if ((chosen >> pair & 1U) == 0)
                continue;
            const bool clashes = (relation.leftHasOne && !taken.insert(pairs[pair].left).second) ||
                                 (relation.rightHasOne && !taken.insert(pairs[pair].right).second);
            weight *= clashes ? 0 : std::exp(logits[pair]);
        }
        total += weight;
        for (std::size_t pair = 0; pair < pairs.size(); ++pair)
            marginals[pair] += (chosen >> pair & 1U) * weight;
    }
    for (double& marginal : marginals)
        marginal /= total;
    return marginals;
}

} // namespace

TEST(NormalForm, IgnoresCaseAccentsWidthScriptAndPunctuation)
{
    const std::map<std::string, std::string> forms{
        {"  Müller &  Söhne, GmbH. ", "muller sohne gmbh"},
        {"Mu\u0308ller\u00a0STRAßE", "muller strasse"},
        {"ＡＢＣ　１２３", "abc 123"},
        {"Иван Петров", "ivan petrov"},
        {"Αθήνα", "athena"},
        {"٢٠٣١", "2031"},
        {"O'Brien O’Brien", "obrien obrien"},
        {"KX-TS108/W mac/win", "kxts108w mac win"},
        {"v6.0 1999.00 2.5 1.0.3", "v6 1999 2.5 1.0.3"},
        {"a\tb\nc", "a b c"},
        {"?! --", ""}};
    for (const auto& [cell, form] : forms)
        EXPECT_EQ(normalForm(cell), form) << cell;
    EXPECT_LE(normalForm(std::string(100'000, 'x')).size(), maxComparedBytes);
}

TEST(CompareValues, TellsHowTheCodesInTwoTextsCompare)
{
    const auto codesOf = [](const std::string& one, const std::string& other) {
        const ComparedRecords records = recordsOfTexts({one, other}, 1);
        return compareValues(records.columns[0], 1, 2).codes;
    };
    EXPECT_EQ(codesOf("phone KX-TS108W", "white kx ts108w phone"), Comparison::Same);
    EXPECT_EQ(codesOf("studio v7", "studio 7.0 box"), Comparison::Same);
    EXPECT_EQ(codesOf("studio 7", "studio 17"), Comparison::Differ);
    EXPECT_EQ(codesOf("tax 2007 5 users", "tax 2007 3 users"), Comparison::Overlap);
    EXPECT_EQ(codesOf("tax 2007 5 users", "tax 2007"), Comparison::OneHasMore);
    EXPECT_EQ(codesOf("tax 2007", "tax"), Comparison::OneHasNone);
}

RC_GTEST_PROP(EditDistance, IsThatOfTheFullTable, ())
{
    const std::string one = drawnWord(64);
    const std::string other = drawnWord(90);
    RC_ASSERT(editDistance(one, other) == editDistanceByTable(one, other));
}

RC_GTEST_PROP(TextPool, NumbersTextsAsAMapDoes, (const std::vector<std::string>& texts))
{
    TextPool pool;
    std::map<std::string, std::size_t> numbers;
    for (const std::string& text : texts) {
        RC_ASSERT(pool.find(text).has_value() == numbers.contains(text));
        RC_ASSERT(pool.add(text) == numbers.emplace(text, numbers.size()).first->second);
    }
    for (const auto& [text, number] : numbers)
        RC_ASSERT(pool[number] == text);
}

TEST(NeighbourIndex, FindsTheNearestOfBruteForceInTheOtherTable)
{
    Random random{1};
    std::vector<std::string> texts(6000);
    for (std::size_t record = 0; record < texts.size(); ++record) {
        for (std::size_t place = 0; place < 20; ++place) {
            const bool isCopied = record >= 3000 && random.chance(0.8);
            texts[record] += place % 7 == 6 ? ' '
                             : isCopied     ? texts[record - 3000][place]
                                            : static_cast<char>('a' + random.below(9));
        }
    }
    const ComparedRecords records = recordsOfTexts(texts, 3000);
    const NeighbourIndex index(records, {});
    NeighbourIndex::Searcher searcher(index, 10);
    const ComparedColumn& column = records.columns[0];
    int found = 0;
    for (RecordIndex record = 0; record < 100; ++record) {
        std::pair<float, RecordIndex> best;
        for (RecordIndex other = 3000; other < 6000; ++other)
            best = std::max(best, {dotProduct(column.vectors[column.valueOf[record]],
                                              column.vectors[column.valueOf[other]]),
                                   other});
        const auto nearest = searcher.nearest(record);
        ASSERT_EQ(nearest.size(), 10U);
        found += nearest[0].distinct == best.second &&
                         std::abs(nearest[0].similarity - best.first) < 1e-5
                     ? 1
                     : 0;
    }
    EXPECT_GE(found, 98);
}

RC_GTEST_PROP(RivalCosts, GiveExactMarginalsWithoutCycles, ())
{
    std::vector<RecordPair> pairs{{0, 1}};
    std::array<std::vector<RecordIndex>, 2> sides{{{0}, {1}}};
    for (RecordIndex record = 2; record < 8; ++record) {
        const std::size_t side = *rc::gen::element(0, 1);
        const RecordIndex partner = *rc::gen::elementOf(sides[1 - side]);
        pairs.push_back(side == 0 ? RecordPair{record, partner} : RecordPair{partner, record});
        sides[side].push_back(record);
    }
    std::vector<float> logits(pairs.size());
    for (float& logit : logits)
        logit = static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-12, 30))) / 2;
    const Relation relation{*rc::gen::arbitrary<bool>(), *rc::gen::arbitrary<bool>()};
    const std::vector<double> expected = marginalsByEnumeration(pairs, logits, relation);
    const auto costs = rivalCosts(pairs, logits, 8, relation);
    for (std::size_t pair = 0; pair < pairs.size(); ++pair)
        RC_ASSERT(std::abs(sigmoid(logits[pair] - costs[pair][0] - costs[pair][1]) -
                           expected[pair]) < 1e-4);
}

TEST(LogisticRegression, EndsWhereTheGradientVanishes)
{
    Random random{2};
    const auto drawn = [&] { return static_cast<float>(4 * random.uniform() - 2); };
    const std::vector<float> spreads{3, 1, 0.2F, 1};
    LogisticExamples examples;
    for (int example = 0; example < 300; ++example) {
        const std::vector<Term> features{{0, 1}, {1, drawn()}, {2, drawn()}};
        examples.features.add(features);
        examples.targets.push_back(
            {drawn(), random.chance(sigmoid(2 * features[1].weight - 1)) ? 1.0F : 0.0F, 1.5F});
    }
    const std::vector<float> fitted = fitLogistic(examples, spreads);
    std::vector<double> gradient(spreads.size());
    for (std::size_t example = 0; example < examples.targets.size(); ++example) {
        const auto [offset, probability, weight] = examples.targets[example];
        for (const Term& term : examples.features[example])
            gradient[term.id] +=
                weight * term.weight *
                (sigmoid(offset + weightedSum(examples.features[example], fitted)) - probability);
    }
    for (std::size_t id = 0; id < spreads.size(); ++id)
        EXPECT_NEAR(gradient[id], -fitted[id] / (spreads[id] * spreads[id]), 0.01) << id;
    EXPECT_GT(fitted[1], 1.5);
}

RC_GTEST_PROP(Clustering, KeepsEveryLabelAndRemembersEachJoin, ())
{
    constexpr RecordIndex count = 14;
    const auto entityOf =
        *rc::gen::container<std::vector<int>>(count, rc::gen::element(0, 1, 2, 3));
    Random random{*rc::gen::arbitrary<std::int64_t>()};
    std::vector<RecordPair> pairs;
    std::vector<PairLabel> labels;
    for (RecordIndex right = 0; right < count; ++right) {
        for (RecordIndex left = 0; left < right; ++left) {
            pairs.push_back({left, right});
            if (random.chance(0.08))
                labels.push_back({{left, right}, entityOf[left] == entityOf[right]});
        }
    }
    const LinkScorer score = [](Members one, Members other) {
        return static_cast<float>(
            Random{std::accumulate(one.begin(), one.end(), std::int64_t{0}) +
                   std::accumulate(other.begin(), other.end(), std::int64_t{0})}
                .uniform() -
            0.5);
    };
    Clustering clustering(count, labels);
    clustering.joinAlong(pairs, score, 0, {});
    for (const auto& [pair, isMatch] : labels)
        RC_ASSERT(clustering.joins(pair) == isMatch);
    const Clustering replayed(count, labels, clustering.history());
    for (const RecordPair& pair : pairs) {
        RC_ASSERT(replayed.joins(pair) == clustering.joins(pair));
        const auto [one, other] = replayed.groupsOf(pair);
        RC_ASSERT(std::ranges::count(one, pair.left) == std::ranges::count(other, pair.right));
        RC_ASSERT(std::ranges::count(one, pair.left) + std::ranges::count(other, pair.left) == 1);
        if (replayed.joins(pair) && std::isfinite(replayed.joinLogit(pair)))
            RC_ASSERT(replayed.joinLogit(pair) == score(one, other));
    }
}

TEST(ThresholdForBestF1, IsHalfOfTheExpectedF1)
{
    EXPECT_NEAR(sigmoid(thresholdForBestF1(std::vector<float>{20, 20, -20})), 0.5, 1e-6);
    // Accepting pairs that are each two thirds likely gives an F1 of 0.8.
    EXPECT_NEAR(sigmoid(thresholdForBestF1(std::vector<float>(9, std::log(2.0F)))), 0.4, 1e-6);
}

} // namespace lathe
