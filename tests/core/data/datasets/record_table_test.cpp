#include "data/datasets/pairs/pair_reader.h"
#include "support/scratch.h"

#include <gtest/gtest.h>

namespace lathe {

TEST(RecordTable, RecordsThatHaveGoneToDiskAreFoundWhole)
{
    const test::Scratch scratch;
    const auto nameOf = [](int id) {
        return std::string(1 + id * 37 % 1500, 'x') + std::to_string(id);
    };
    constexpr int records = 30'000; // 22 MB, and some longer than one read
    std::string table = "id,name\n";
    std::string pairs = "ltable_id,rtable_id\n";
    for (int id = 0; id < records; ++id) {
        table.append(std::to_string(id)).append(",").append(nameOf(id)).append("\n");
        pairs.append(std::to_string(id)).append(",").append(std::to_string(id / 2)).append("\n");
    }
    table.append("7,").append(nameOf(7)).append("\n"); // the same record again is no conflict
    const Path file = scratch.write("t.csv", table);
    PairReader reader(scratch.write("p.csv", pairs), {.leftTable = file, .rightTable = file},
                      Labels::Ignored);
    EXPECT_LT(reader.heldBytes(), 20U * records);
    int id = 0;
    for (TextPair pair; reader.next(pair); ++id) {
        ASSERT_EQ(pair.left, nameOf(id));
        ASSERT_EQ(pair.right, nameOf(id / 2));
    }
    EXPECT_EQ(id, records);
}

} // namespace lathe
