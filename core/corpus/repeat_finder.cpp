#include "corpus/repeat_finder.h"

#include "base/packing.h"
#include "corpus/file_cursor.h"

#include <unordered_set>

namespace lathe {
namespace {

using RepeatKey = std::array<std::uint64_t, 2>;
constexpr std::size_t repeatEntryBytes = sizeof(RepeatKey) + sizeof(std::uint64_t);

struct RepeatKeyHash {
    std::size_t operator()(const RepeatKey& key) const noexcept { return key[0]; }
};

} // namespace

void RepeatFinder::add(const Digest& hash)
{
    const auto bucket = static_cast<unsigned char>(hash[0]);
    pack(m_buckets[bucket].append(&hash[1], sizeof(RepeatKey)), m_count++);
    if (m_buckets[bucket].size() >= 30'000)
        flush(bucket);
}

void RepeatFinder::flush(std::size_t bucket)
{
    File::openToAppend(fileOf(bucket)).write(m_buckets[bucket]);
    m_buckets[bucket].clear();
}

std::vector<bool> RepeatFinder::repeats(const Progress& progress)
{
    std::vector<bool> repeated(m_count);
    for (std::int64_t bucket = 0; bucket < std::ssize(m_buckets); ++bucket) {
        progress.report({"Finding duplicates", bucket, std::ssize(m_buckets)});
        flush(bucket);
        std::unordered_set<RepeatKey, RepeatKeyHash> seen;
        FileCursor file(fileOf(bucket));
        for (std::string_view entry; !(entry = file.bytes(repeatEntryBytes)).empty();) {
            if (!seen.insert(unpack<RepeatKey>(entry)).second)
                repeated.at(unpack<std::uint64_t>(entry)) = true;
        }
    }
    return repeated;
}

} // namespace lathe
