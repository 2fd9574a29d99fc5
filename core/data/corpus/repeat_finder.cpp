#include "data/corpus/repeat_finder.h"

#include "base/packing.h"
#include "data/corpus/file_cursor.h"

#include <unordered_map>

namespace lathe {
namespace {

using RepeatKey = std::array<std::uint64_t, 2>;
constexpr std::size_t repeatEntryBytes = sizeof(RepeatKey) + sizeof(std::uint64_t);
/// A bucket entry stores one number: the hash's index times splitsInEntry, plus its split.
constexpr std::uint64_t splitsInEntry = 4;

struct RepeatKeyHash {
    std::size_t operator()(const RepeatKey& key) const noexcept { return key[0]; }
};

} // namespace

void RepeatFinder::add(const Digest& hash, std::uint8_t split)
{
    const auto bucket = static_cast<unsigned char>(hash[0]);
    pack(m_buckets[bucket].append(&hash[1], sizeof(RepeatKey)), m_count++ * splitsInEntry + split);
    if (m_buckets[bucket].size() >= 30'000)
        flush(bucket);
}

void RepeatFinder::flush(std::size_t bucket)
{
    File::openToAppend(fileOf(bucket)).write(m_buckets[bucket]);
    m_buckets[bucket].clear();
}

std::vector<bool> RepeatFinder::repeats(const Progress& progress, Repeat which)
{
    std::vector<bool> repeated(m_count);
    for (std::int64_t bucket = 0; bucket < std::ssize(m_buckets); ++bucket) {
        progress.report({msg("Finding duplicates"), bucket, std::ssize(m_buckets)});
        flush(bucket);
        std::unordered_map<RepeatKey, std::uint64_t, RepeatKeyHash> firstSplits;
        FileCursor file(fileOf(bucket));
        for (std::string_view entry; !(entry = file.bytes(repeatEntryBytes)).empty();) {
            const auto key = unpack<RepeatKey>(entry);
            const auto number = unpack<std::uint64_t>(entry);
            const auto [first, isNew] = firstSplits.try_emplace(key, number % splitsInEntry);
            if (which == Repeat::Any ? !isNew : first->second != number % splitsInEntry)
                repeated.at(number / splitsInEntry) = true;
        }
    }
    return repeated;
}

} // namespace lathe
