#include "fuzz/log_inputs.h"
#include "logs/wandb/wandb_records.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace lathe {
namespace {

struct SplitFile {
    std::vector<std::string> records;
    int damagedStretches = 0;
};

/// Reads the file as it grows by `piece` bytes at a time.
SplitFile splitWandbFile(std::string_view file, std::size_t piece)
{
    SplitFile split;
    WandbRecords reader;
    reader.onRecord = [&](std::string_view record, std::uint64_t) {
        split.records.emplace_back(record);
    };
    reader.onDamage = [&](std::uint64_t) { ++split.damagedStretches; };
    for (std::size_t used = 0, end = 0; end < file.size();) {
        end = std::min(file.size(), end + piece);
        used += reader.parse(file.substr(used, end - used), used);
    }
    return split;
}

std::vector<std::string> someWandbRecords()
{
    const auto size = rc::gen::oneOf(rc::gen::inRange(1, 50), rc::gen::inRange(32'745, 32'762),
                                     rc::gen::inRange(1, 100'000));
    std::vector<std::string> records;
    for (const int length : *rc::gen::container<std::vector<int>>(8, rc::gen::resize(100, size)))
        records.emplace_back(length, static_cast<char>('a' + records.size()));
    return records;
}

RC_GTEST_PROP(WandbRecords, areTheSameHoweverTheFileGrows, ())
{
    const std::vector<std::string> records = someWandbRecords();
    const SplitFile split = splitWandbFile(fuzz::asWandbFile(records),
                                           *rc::gen::resize(100, rc::gen::inRange(500, 70'000)));
    RC_ASSERT(split.records == records);
    RC_ASSERT(split.damagedStretches == 0);
}

RC_GTEST_PROP(WandbRecords, oneWrongByteCostsAtMostOneRecordAndIsReported, ())
{
    std::vector<std::string> records = someWandbRecords();
    const std::size_t before = fuzz::asWandbFile(records).size();
    records.emplace_back("last");
    std::string file = fuzz::asWandbFile(records);
    file[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(7, before))] ^= 0x40;
    const SplitFile split = splitWandbFile(file, file.size());
    RC_ASSERT(std::ranges::includes(records, split.records));
    RC_ASSERT(split.records.size() + split.damagedStretches == records.size());
}

} // namespace
} // namespace lathe
