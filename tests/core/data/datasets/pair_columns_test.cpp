#include "base/strings.h"
#include "data/datasets/pairs/pair_reader.h"
#include "data/datasets/pairs/record_text.h"
#include "jobs/predict/predict_job.h"
#include "support/scratch.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

namespace lathe {
namespace {

/// A generated table. Each letter of `kinds` makes a column: t text, n numbers that all differ,
/// p codes, f flags, g other flags, k the same number as the last c exactly when f is 1, and i ids
/// from 100 that every such table has.
std::string generatedTable(const std::string& header, std::string_view kinds, int rows = 40)
{
    std::string table = header.empty() ? "" : header + "\n";
    for (int row = 0; row < rows; ++row) {
        std::vector<std::string> cells;
        for (const char kind : kinds) {
            const auto column = static_cast<int>(cells.size());
            const std::string number = std::to_string(1000 * (column + 1) + row * 37 % 101);
            const std::map<char, std::string> values{
                {'t', "text " + number},
                {'n', number},
                {'p', "p-" + number},
                {'f', std::to_string(row % 2)},
                {'g', row % 3 == 0 ? "yes" : "no"},
                {'c', std::to_string(500 + row * 7)},
                {'k', std::to_string(500 + row * 7 + (row + 1) % 2)},
                {'i', std::to_string(100 + (row * 7 + column) % rows)}};
            cells.push_back(values.at(kind));
        }
        table += joined(cells, ",") + "\n";
    }
    return table;
}

/// Reads pairs as a job would, with settings as --set takes them.
class PairQuestions : public testing::Test {
protected:
    /// Returns the first pair's records, or the key and choices of the question that reading asks.
    std::string read(const std::vector<std::string>& settings = {}) const
    {
        try {
            return firstPair(settings);
        } catch (const InputError& error) {
            return error.key() + "? " + joined(error.choices(), " ");
        }
    }

    /// Follows every choice of every question, and gives the first pair at each end.
    std::set<std::string> everyAnswer(const std::vector<std::string>& settings = {}) const
    {
        try {
            return {firstPair(settings)};
        } catch (const InputError& error) {
            std::set<std::string> ends;
            EXPECT_FALSE(error.choices().empty()) << joined(settings, " ") << ": " << error.what();
            EXPECT_LT(settings.size(), 4U) << joined(settings, " ");
            for (const std::string& choice : error.choices()) {
                std::vector<std::string> more = settings;
                more.push_back(error.key() + "=" + choice);
                if (settings.size() < 4)
                    ends.merge(everyAnswer(more));
            }
            return ends;
        }
    }

    void pairs(const std::string& header, std::string_view kinds)
    {
        m_file = m_scratch.write("pairs.csv", generatedTable(header, kinds));
        m_job.set("data.header", header.empty() ? "no" : "yes", {});
    }

    void table(const std::string& key, const std::string& name, const std::string& content)
    {
        m_job.set(key, m_scratch.write(name, content).string(), {});
    }

    void scoreWith(PairColumns trained)
    {
        m_labels = Labels::Ignored;
        m_trained = std::move(trained);
    }

    Labels m_labels = Labels::Required;

private:
    std::string firstPair(const std::vector<std::string>& settings) const
    {
        Job job = m_job;
        for (const std::string& setting : settings)
            job.apply(setting, {});
        const PairColumns* trained = m_trained ? &*m_trained : nullptr;
        PairReader reader(m_file, job.as<PredictJob>().columns, m_labels, trained);
        // A worker reads the file again with the resolved columns.
        PairReader again(m_file, reader.columns(), m_labels, trained);
        TextPair pair;
        reader.next(pair);
        std::string text = pair.left + " ~ " + pair.right;
        again.next(pair);
        EXPECT_EQ(text, pair.left + " ~ " + pair.right);
        return text;
    }

    test::Scratch m_scratch;
    Path m_file;
    Job m_job{jobType(PredictJob::typeName)};
    std::optional<PairColumns> m_trained;
};

} // namespace

TEST_F(PairQuestions, TheLabelIsTheOnlyColumnThatCanBeOne)
{
    pairs("is_match,name_a,name_b", "ftt");
    EXPECT_EQ(read(), "text 2000 ~ text 3000");
    pairs("name_a,name_b,outcome,score", "ttfn");
    EXPECT_EQ(read(), "text 1000 ~ text 2000");
    pairs("name_a,open_a,name_b,open_b,same", "tgtgf");
    EXPECT_EQ(read(), "name: text 1000 | open: yes ~ name: text 3000 | open: yes");
    pairs("label,name_a,name_b,reviewed", "fttg");
    EXPECT_EQ(read(), "text 2000 ~ text 3000");
    pairs("is_match,name_a,name_b,reviewed", "fttg");
    EXPECT_EQ(read(), "data.label? is_match reviewed");
    EXPECT_THAT(everyAnswer(), testing::ElementsAre("text 2000 ~ text 3000"));
    pairs("name_a,city_a,name_b,city_b", "tttt");
    EXPECT_EQ(read(), "data.label? ");
}

TEST_F(PairQuestions, ColumnsThatCouldBeAPairAreAskedAbout)
{
    pairs("company,candidate,phone1,phone2,label", "ttnnf");
    EXPECT_EQ(read(), "data.left? [company, phone1] [phone1] [company]");
    EXPECT_THAT(everyAnswer(),
                testing::UnorderedElementsAre(
                    "company: text 1000 | phone: 3000 ~ company: text 2000 | phone: 4000",
                    "3000 ~ 4000", "text 1000 ~ text 2000"));
    for (const char* header :
         {"name_a,city_a,name_b,town_b,label", "name,city,other,place,label",
          "name_a,name_b,line1,line2,label", "name,city,name,city,label", ""}) {
        pairs(header, "ttttf");
        EXPECT_THAT(read(), testing::StartsWith("data.left? ["));
        EXPECT_GT(everyAnswer().size(), 1U) << header;
    }
    pairs("name_a,name_b,city_b,label", "tttf");
    EXPECT_EQ(read(), "text 1000 ~ text 2000");
    pairs("id,qid1,qid2,question1,question2,is_duplicate", "nnnttf");
    EXPECT_EQ(read(), "text 4000 ~ text 5000");
    pairs("pair_id,company,candidate,similarity,label", "pttnf");
    EXPECT_EQ(read(), "text 2000 ~ text 3000");
}

TEST_F(PairQuestions, AnIdIsNeverComparedWithAText)
{
    m_labels = Labels::Ignored;
    for (const char* kinds : {"ntt", "ptt", "nttf"}) {
        pairs("", kinds);
        EXPECT_EQ(read(), "text 2000 ~ text 3000") << kinds;
    }
    for (const char* kinds : {"ttf", "ttn", "tt"}) {
        pairs("", kinds);
        EXPECT_EQ(read(), "text 1000 ~ text 2000") << kinds;
    }
    for (const char* kinds : {"ttt", "nt", "pt", "nn", "nntt", "ntnt"}) {
        pairs("", kinds);
        EXPECT_THAT(read(), testing::StartsWith("data.left? [")) << kinds;
        EXPECT_FALSE(everyAnswer().empty());
    }
    pairs("ltable_id,rtable_id", "nn");
    EXPECT_EQ(read(), "data.left_table? ");
}

TEST_F(PairQuestions, KeysStayOutOfRecordsInBothLayouts)
{
    const auto inBothLayouts = [&](const std::string& name, const auto& expect) {
        pairs("name_l," + name + "_l,name_r," + name + "_r,label", "tctkf");
        expect(read({"data.left_table=", "data.right_table="}));
        pairs("ltable_id,rtable_id,label", "ccf");
        table("data.left_table", "a.csv", generatedTable("name," + name + ",id", "tcc"));
        table("data.right_table", "b.csv", generatedTable("id," + name + ",name", "ckt"));
        expect(read());
    };
    for (const char* key : {"cluster_id", "ClusterID", "cluster", "entity", "entity_key", "gid",
                            "group_no", "Record Number", "customerid", "uuid", "product_id"})
        inBothLayouts(key, [&](const std::string& found) {
            EXPECT_EQ(found, "text 1000 ~ text 3000") << key;
        });
    for (const char* evidence : {"isbn", "model_number", "phone", "tax_id", "zip", "sku", "year"})
        inBothLayouts(evidence, [&](const std::string& found) {
            EXPECT_THAT(found, testing::EndsWith(std::string(evidence) + ": 501"));
        });
    inBothLayouts("gruppe", [](const std::string& found) {
        EXPECT_THAT(found, testing::StartsWith("data.left? [name"));
    });
    EXPECT_EQ(everyAnswer().size(), 2U);
}

TEST_F(PairQuestions, TablesWhoseNamesDifferAreAskedAbout)
{
    pairs("ltable_id,rtable_id,label", "ccf");
    table("data.left_table", "a.csv", generatedTable("id,title,maker", "ctt"));
    table("data.right_table", "b.csv", generatedTable("id,maker,name", "ctt"));
    EXPECT_EQ(read(), "data.right? [name, maker] [maker]");
    EXPECT_THAT(everyAnswer(),
                testing::UnorderedElementsAre(
                    "title: text 2000 | maker: text 3000 ~ title: text 3000 | maker: text 2000",
                    "text 3000 ~ text 2000"));
    table("data.right_table", "b.csv", generatedTable("id,brand,name,size", "cttt"));
    EXPECT_GT(everyAnswer().size(), 2U);
    table("data.right_table", "b.csv", generatedTable("id,title", "ct"));
    EXPECT_EQ(read(), "text 2000 ~ text 2000");
}

TEST_F(PairQuestions, IdsBelongToTheTableThatHasThem)
{
    table("data.left_table", "shop.csv", generatedTable("name,sku", "tp"));
    table("data.right_table", "feed.csv", generatedTable("nummer,size,name", "nft"));
    pairs("theirs,ours,label", "npf");
    EXPECT_EQ(read(), "text 1000 ~ text 3000");

    table("data.left_table", "shop.csv", generatedTable("id,name", "it"));
    table("data.right_table", "feed.csv", generatedTable("id,name", "it"));
    pairs("theirs,ours,label", "iif");
    EXPECT_EQ(read(), "data.left_id? theirs ours");
    EXPECT_EQ(everyAnswer().size(), 2U);
    const std::string shopSecond = read({"data.left_id=ours"});
    pairs("feed_id,shop_id,label", "iif");
    EXPECT_EQ(read(), shopSecond);

    pairs("left,right,label", "iif");
    table("data.left_table", "shop.csv", generatedTable("old,new,name", "iit"));
    table("data.right_table", "feed.csv", generatedTable("old,new,name", "iit"));
    EXPECT_EQ(read(), "data.table_id? old new");
    EXPECT_EQ(everyAnswer().size(), 2U);
}

TEST_F(PairQuestions, ScoringMatchesNamesFirstAndAsksAboutTheRest)
{
    scoreWith({.fields = {"name", "city"}});
    const std::string right =
        "name: text 2000 | city: text 1000 ~ name: text 4000 | city: text 3000";
    pairs("City_1,Name_1,City_2,Name_2,who,why", "tttttt");
    EXPECT_EQ(read(), right);
    pairs("town_a,name_a,town_b,name_b", "tttt");
    EXPECT_EQ(read(), "data.fields? [city, name]");
    EXPECT_THAT(everyAnswer(), testing::ElementsAre(right));
    EXPECT_EQ(read({"data.left=[town_a, name_a]"}), right);
    pairs("town_a,firm_a,town_b,firm_b", "tttt");
    EXPECT_EQ(read(), "data.fields? [name, city] [city, name]");
    EXPECT_THAT(everyAnswer(), testing::Contains(right));
    pairs("town_a,name_a,town_b,name_b,land_a,land_b", "tttttt");
    EXPECT_EQ(read(), "data.left? [name_a, town_a] [name_a, land_a]");
    EXPECT_THAT(everyAnswer(), testing::Contains(right));
    pairs("left,right", "tt");
    EXPECT_EQ(read(), "data.fields? [name] [city]");
    EXPECT_THAT(everyAnswer(), testing::Contains("city: text 1000 ~ city: text 2000"));

    scoreWith({});
    pairs("town_a,name_a,town_b,name_b", "tttt");
    EXPECT_EQ(read(), "data.left? [town_a] [name_a] [town_a, name_a]");
    EXPECT_EQ(everyAnswer().size(), 3U);
    scoreWith({.left = {"company"}, .right = {"candidate"}});
    pairs("phone1,phone2,candidate,company", "nntt");
    EXPECT_EQ(read(), "text 4000 ~ text 3000");
}

RC_GTEST_PROP(RecordText, ItsPartsEndToEndAreTheText, ())
{
    const std::vector<std::string> fields{"a", "b", "a b"};
    const auto pieces = *rc::gen::container<std::vector<std::string>>(
        rc::gen::element<std::string>("a", "b", " | ", ": ", ":", " ", "|", "a: ", " | b: "));
    const std::string text = joined(pieces, "");
    std::string whole;
    for (const RecordPart& part : splitRecord(text, fields)) {
        RC_ASSERT(part.name.empty() || part.name.ends_with(fields[part.field] + ":"));
        whole.append(part.name).append(part.value);
    }
    RC_ASSERT(whole == text);
}

} // namespace lathe
